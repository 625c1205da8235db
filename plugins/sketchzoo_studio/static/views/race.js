// Pixelor. The rival lays as much ink as the person does, and the first to be recognised wins.

import { ask } from "../api.js";
import { button, html, note, pickAny, problem, put, svg } from "../dom.js";
import { frame, named } from "../figures.js";
import { PAGE, inkOf, pathOf, upTo } from "../geometry.js";
import { Latest } from "../latest.js";
import { drawnBy } from "../subjects.js";
import { Players, takeOver } from "./game.js";

/** With so many subjects, the judge chooses among them, and with fewer among all that it knows. */
const ENOUGH = 20;

export const race = {
  name: "pixelor",
  title: "Pixelor",
  symbol: "race",
  blurb: "Ink for ink, the first to be recognised wins.",
  hint: "Choosing a subject…",

  open({ pad, hint, signal }) {
    takeOver(pad, signal);
    const players = new Players();
    const wins = [0, 0];
    const headline = html("div", { class: "headline", role: "status" });
    const [laid, rest] = [svg("path", { class: "rival" }), svg("path", { class: "ghost" })];
    const sides = ["You", "Rival"].map((name) => ({
      name,
      score: html("b", {}, "0"),
      seen: html("span"),
    }));
    const next = button("", () => begin(), { symbol: "again" });
    let round, label;

    function announce(text, remark, over) {
      put(headline, html("h2", {}, text), note(remark));
      next.classList.toggle("primary", over);
      put(next, next.firstChild, over ? "Play again" : "Skip");
    }

    async function begin() {
      round?.abort();
      const ended = AbortSignal.any([signal, (round = new AbortController()).signal]);
      pad.locked = true;
      pad.clear();
      put(hint, race.hint);
      announce("Get ready", "The rival is sharpening its pencil.", false);
      for (const path of [laid, rest]) path.removeAttribute("d");
      for (const { seen } of sides) put(seen);
      try {
        const subjects = await players.subjects();
        const subject = pickAny(subjects.filter((each) => each !== label)) ?? subjects[0];
        const rival = await drawnBy(players.artist, subject);
        const labels = subjects.length < ENOUGH ? undefined : subjects;
        if (!ended.aborted) play((label = subject), labels, rival, ended);
      } catch (error) {
        if (!ended.aborted) put(headline, problem(error));
      }
    }

    function play(label, labels, rival, ended) {
      announce(`Draw: ${label}`, "Begin with the lines that give it away.", false);
      put(hint, `Draw: ${label}`);
      pad.locked = false;
      const keepUp = () => laid.setAttribute("d", pathOf(upTo(rival, inkOf(pad.strokes))));
      pad.addEventListener("ink", keepUp, { signal: ended });

      new Latest({
        element: laid,
        signal: ended,
        async ask() {
          const [{ strokes }, ink] = [pad, inkOf(pad.strokes)];
          if (!ink) return {};
          const glance = (strokes) => ask(players.judge, "predict", { strokes, top_k: 1 });
          const glances = Promise.all([strokes, upTo(rival, ink)].map(glance));
          const [verdict, guesses] = await Promise.all([
            players.verdict(label, strokes, rival, { labels, ink: ink + 0.01 }),
            glances,
          ]);
          return { ...verdict, guesses: guesses.map(({ labels }) => labels[0]) };
        },
        show({ winner, recognised = [], guesses = [] }) {
          guesses.forEach((guess, at) =>
            put(sides[at].seen, at === winner ? `${label}!` : `${guess}?`),
          );
          if (recognised.some((ink) => ink !== null)) finish(winner);
        },
        fail: (error) => put(headline, problem(error)),
      }).follow(pad, { live: true });

      function finish(winner) {
        round.abort();
        pad.locked = true;
        rest.setAttribute("d", pathOf(rival));
        if (winner === null)
          return announce("A tie", `The judge saw both as “${label}” at once.`, true);
        put(sides[winner].score, `${++wins[winner]}`);
        const whose = winner ? "its" : "your";
        announce(
          winner ? "The rival wins" : "You win!",
          `The judge recognised ${whose} ${label} first.`,
          true,
        );
      }
    }

    begin();
    const scores = sides.map(({ name, score, seen }) =>
      html("li", {}, score, html("small", {}, name), seen),
    );
    const board = html(
      "div",
      { class: "board" },
      named(frame(PAGE, rest, laid), "The rival's drawing"),
      html("ul", { class: "scores" }, scores),
    );
    return [
      html(
        "div",
        { class: "card settings game" },
        html("div", { class: "row" }, headline, next),
        board,
      ),
      players.settings(["Rival", "Judge"], begin),
    ];
  },
};
