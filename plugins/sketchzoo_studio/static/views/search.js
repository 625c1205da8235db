// Searching the indexes that were given at start-up.

import { post, studio } from "../api.js";
import { field, html, menu, note, problem, put } from "../dom.js";
import { Latest } from "../latest.js";

export const search = {
  name: "search",
  title: "Search",
  symbol: "search",
  blurb: "Find your photos, drawings, shapes or videos by sketching them.",

  open({ pad, signal }) {
    if (!studio.indexes.length) return instructions();
    const names = studio.indexes.map(({ name }) => name);
    const found = html("ol", { class: "matches" });
    const status = html("div", { class: "status" });
    const results = html("div", { class: "found" }, found, status);
    const about = note();
    let index;

    const latest = new Latest({
      element: results,
      signal,
      ask: () => pad.empty || post(["indexes", index.name, "search"], pad.source),
      show({ matches = [] }) {
        const loaded = new Map(
          [...found.querySelectorAll("img")].map((img) => [img.getAttribute("src"), img]),
        );
        put(
          found,
          matches.map((match) => cell(match, loaded.get(match.thumbnail))),
        );
        put(status, !matches.length && note("Draw what you are looking for."));
      },
      fail(error) {
        put(found);
        put(status, problem(error));
      },
    });

    function use(name) {
      index = studio.indexes[names.indexOf(name)];
      const things = index.items === 1 ? index.kind : index.kind.replace(/(?<=h)$/, "e") + "s";
      const held = index.kind === "video" ? "moments of video" : things;
      put(about, `${index.items.toLocaleString("en")} ${held}, searched with ${index.model}.`);
    }

    use(names[0]);
    latest.follow(pad);
    const indexes = menu(names, names[0], (name) => {
      use(name);
      latest.anew();
    });
    return [
      html("div", { class: "card" }, results),
      html("div", { class: "card settings" }, field("Index", indexes), about),
    ];
  },
};

const clock = (time) => `${Math.floor(time / 60)}:${`${Math.floor(time % 60)}`.padStart(2, "0")}`;

function cell({ name, path, record, time, score, thumbnail }, loaded) {
  const image = loaded ?? html("img", { src: thumbnail, alt: "" });
  const title =
    time === undefined ? (record ? `${name} [${record}]` : name) : `${clock(time)} ${name}`;
  return html(
    "li",
    { title: path },
    image,
    html("span", {}, title),
    html("small", {}, score.toFixed(2)),
  );
}

const instructions = () =>
  html(
    "div",
    { class: "card settings" },
    html("h2", {}, "There is nothing to search yet"),
    note("Index a folder of photos, and start the studio with it:"),
    html(
      "pre",
      { tabindex: 0 },
      "sketchzoo index ~/Pictures --out photos.index\nsketchzoo studio --index photos.index",
    ),
  );
