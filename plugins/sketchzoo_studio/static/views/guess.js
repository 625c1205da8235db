// Live guesses, by one recogniser or several side by side.

import { ask, studio } from "../api.js";
import { button, html, menu, note, problem, put } from "../dom.js";
import { figure, rank, ranking } from "../figures.js";
import { Latest } from "../latest.js";
import { recall, remember } from "../memory.js";
import { wordsFor } from "../wording.js";

const MOST = 4;
const FAMOUS = ["mgt-large", "sketch-a-net"];

export const guess = {
  name: "recognition",
  ...wordsFor("recognition"),

  open({ pad, signal }) {
    const names = studio.modelsOf("recognition");
    const grid = html("div", { class: "guessers" });
    const shown = () => [...grid.querySelectorAll("select")].map((select) => select.value);
    const another = () =>
      add([...FAMOUS, ...names].find((name) => names.includes(name) && !shown().includes(name)));
    const more = button("Compare with another model", another, { symbol: "plus", class: "ghost" });

    function changed() {
      remember("guessers", shown());
      more.hidden = shown().length >= Math.min(MOST, names.length);
    }

    function add(name) {
      const removed = new AbortController();
      const holder = html("div", { class: "holder" });
      let replaced;
      const use = (model) => {
        replaced?.abort();
        replaced = new AbortController();
        const ended = AbortSignal.any([signal, removed.signal, replaced.signal]);
        put(
          holder,
          [guesses, sightOf].map((part) => part(model, pad, ended)),
        );
        changed();
      };
      const remove = () => {
        removed.abort();
        card.remove();
        changed();
        more.focus();
      };
      const close = button("", remove, {
        symbol: "close",
        class: "quiet",
        "aria-label": "Remove this model",
      });
      const top = html(
        "div",
        { class: "row" },
        menu(names, name, use, { "aria-label": "Model" }),
        close,
      );
      const card = grid.appendChild(html("article", { class: "card" }, top, holder));
      use(name);
    }

    const chosen = recall("guessers", []).filter((name) => names.includes(name));
    (chosen.length ? chosen : [studio.defaultOf("recognition")]).forEach(add);
    return [grid, more];
  },
};

/** One model's guesses, following the pad until `signal` ends that. */
export function guesses(model, pad, signal) {
  const list = ranking();
  const status = html("div", { class: "status" });
  const spoken = html("p", { class: "unseen", "aria-live": "polite" });
  const answers = html("div", { class: "answers" }, list, status, spoken);
  let pause;

  new Latest({
    element: answers,
    signal,
    ask: () => pad.empty || ask(model, "predict", pad.source),
    show({ labels = [], scores }) {
      rank(list, { labels, scores });
      put(status, !labels.length && note("Its guesses appear here."));
      clearTimeout(pause);
      pause = setTimeout(() => put(spoken, labels[0] && `${model} guesses ${labels[0]}`), 800);
    },
    fail(error) {
      put(list);
      put(status, problem(error));
    },
  }).follow(pad, { live: true });
  return answers;
}

function sightOf(model, pad, signal) {
  const sight = html("div", { class: "sight" });
  new Latest({
    element: sight,
    signal,
    ask: () => pad.empty || ask(model, "view", pad.source),
    show: ({ figures }) =>
      put(sight, figures && figure(figures[0], `What ${model} sees`, { dots: true })),
    fail: () => put(sight),
  }).follow(pad);

  const caption = html(
    "figcaption",
    {},
    html("b", {}, "What it sees"),
    html("span", {}, studio.summaryOf(model)),
  );
  return html("figure", { class: "seen" }, sight, caption);
}
