// The page: a pad that stays, and beside it the view that the address names.

import { studio } from "./api.js";
import { $, html, icon, problem, put } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Pad } from "./pad.js";
import { connectTools } from "./tools.js";
import { playable } from "./views/game.js";
import { guess } from "./views/guess.js";
import { race } from "./views/race.js";
import { search } from "./views/search.js";
import { taskView } from "./views/task.js";
import { teach } from "./views/teach.js";
import { unveil } from "./views/unveil.js";

await studio.refresh().catch((error) => {
  put($("#panel"), problem(error));
  throw error;
});

const pad = new Pad($("#pad"));
const kept = recall("strokes", []);
if (kept.length) pad.replace({ strokes: kept });
for (const name of ["stroke", "replace"]) {
  pad.addEventListener(name, () => document.body.dataset.game || remember("strokes", pad.strokes));
}
connectTools(pad);

// A view is `{name, title, symbol, blurb, hint, open}`. `open` returns what the panel holds.
const HAVE_OWN_VIEWS = ["recognition", "embedding", "hashing"];
const tasks = studio.tasks.filter(
  (task) => task.calls.length && !HAVE_OWN_VIEWS.includes(task.name),
);
const sections = {
  Try: [guess, ...tasks.map(taskView), search],
  Play: playable() ? [race, unveil, teach] : [teach],
};
const views = Object.values(sections).flat();

const link = ({ name, title, symbol }) => html("a", { href: `#${name}` }, icon(symbol), title);
put(
  $("nav"),
  ...Object.entries(sections).map(([title, own]) => [html("p", {}, title), ...own.map(link)]),
);

let leaving;

function open() {
  const view = views.find(({ name }) => location.hash === `#${encodeURI(name)}`) ?? views[0];
  leaving?.abort();
  leaving = new AbortController();
  pad.viewer = pad.backdrop = undefined;
  document.title = `${view.title} · sketchzoo studio`;
  put($("h1"), view.title);
  put($("#blurb"), view.blurb);
  put($("#hint"), view.hint ?? "Draw here, or drop a file");
  $("nav")
    .querySelectorAll("a")
    .forEach((anchor, at) => {
      anchor.ariaCurrent = views[at] === view ? "page" : null;
      if (views[at] === view) anchor.scrollIntoView({ block: "nearest", inline: "center" });
    });
  put($("#panel"), view.open({ pad, hint: $("#hint"), signal: leaving.signal }));
}

onhashchange = open;
open();
