// Opening and saving. The server reads and writes every format.

import { post, studio } from "./api.js";
import { html } from "./dom.js";
import { fitted } from "./geometry.js";

/** Calls back with the file that the user picks. */
export function choose(use) {
  const input = html("input", {
    type: "file",
    onchange: () => input.files[0] && use(input.files[0]),
  });
  input.click();
}

/** A file as a drawing for the pad. */
export async function read(chosen) {
  const most = Math.floor((0.74 * studio.limits.bytes) / 2 ** 20); // Base 64 adds a third.
  if (chosen.size > most * 2 ** 20) throw new Error(`${chosen.name} is over ${most} MB.`);
  const source = { file: await base64(chosen), filename: chosen.name };
  const { strokes, preview } = await post(["read"], source);
  return { strokes: fitted(strokes), picture: preview && { ...source, preview }, opened: source };
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

export async function save(source, suffix) {
  const href = URL.createObjectURL(await post(["write", suffix], source));
  html("a", { href, download: `sketch.${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
