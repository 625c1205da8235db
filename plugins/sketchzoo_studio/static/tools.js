// The buttons under the paper, their keys, and dropping or pasting a file.

import { studio } from "./api.js";
import { $, complain, pickAny } from "./dom.js";
import { choose, read, save } from "./files.js";
import { drawnBy, subjectsOf } from "./subjects.js";

export function connectTools(pad) {
  const usable = () => !document.body.dataset.game;
  const open = (file) => file && usable() && arrive(pad, read(file));
  $("#undo").onclick = () => pad.undo();
  $("#clear").onclick = () => pad.clear();
  $("#open").onclick = () => choose(open);
  $("#example").hidden = !studio.defaultOf("generation");
  $("#example").onclick = async () => {
    $("#example").ariaBusy = "true";
    await arrive(pad, example(pad.viewer));
    $("#example").ariaBusy = "false";
  };
  $("#formats").onbeforetoggle = () => {
    const { right, top } = $("#save").getBoundingClientRect();
    $("#formats").style.inset = `auto ${innerWidth - right}px ${innerHeight - top + 8}px auto`;
  };
  for (const format of $("#formats").children) {
    format.onclick = () => {
      $("#formats").hidePopover();
      save(pad.source, format.value).catch(complain);
    };
  }

  onkeydown = (event) => {
    if (!usable() || event.target.matches("input[type=text], input[type=number]")) return;
    if (event.key === "z" && !event.shiftKey && (event.ctrlKey || event.metaKey)) pad.undo();
    else if (event.key === "Delete") pad.clear();
  };
  ondragover =
    ondragleave =
    ondrop =
      (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", event.type === "dragover" && usable());
        if (event.type === "drop") open(event.dataTransfer.files[0]);
      };
  document.onpaste = (event) => open(event.clipboardData.files[0]);

  const update = () => {
    $("#undo").disabled = !pad.canUndo;
    $("#clear").disabled = $("#save").disabled = pad.empty;
    $("#hint").hidden = !pad.empty;
  };
  for (const name of ["ink", "replace"]) pad.addEventListener(name, update);
  update();
}

/** Put a drawing on the pad when it comes, unless the pad has changed in the meantime. */
async function arrive(pad, coming) {
  const before = pad.drawing;
  const drawing = await coming.catch(complain);
  if (drawing && pad.drawing === before && !document.body.dataset.game) pad.replace(drawing);
}

/** If it can be, something that the model in view knows. */
async function example(viewer) {
  const artist = studio.defaultOf("generation");
  const known = await subjectsOf(artist, viewer);
  return {
    strokes: await drawnBy(artist, pickAny(known.length ? known : await subjectsOf(artist))),
  };
}
