// The person is the judge: a drawing appears a little at a time, until they name it.

import { button, html, note, percent, pickAny, problem, put } from "../dom.js";
import { boxOf, inkOf, upTo } from "../geometry.js";
import { drawnBy } from "../subjects.js";
import { Players, takeOver } from "./game.js";

const STEPS = 20;
const CHOICES = 12;

export const unveil = {
  name: "judge",
  title: "Be the judge",
  symbol: "eye",
  blurb: "Can you name a drawing before the model does?",
  hint: "The artist is thinking…",

  open({ pad, signal }) {
    takeOver(pad, signal);
    const players = new Players();
    const headline = html("div", { class: "headline", role: "status" });
    const actions = html("div");
    const bar = html("progress", { max: STEPS, value: 0, "aria-label": "Ink shown" });
    const choices = html("div", { class: "choices", role: "group", "aria-label": "What is it?" });
    const announce = (text, remark) => put(headline, html("h2", {}, text), note(remark));
    let round;

    async function begin() {
      round?.abort();
      const ended = AbortSignal.any([signal, (round = new AbortController()).signal]);
      pad.clear();
      announce("Get ready", "The artist is sharpening its pencil.");
      for (const each of [choices, actions]) put(each);
      try {
        const labels = shuffled(await players.subjects())
          .slice(0, CHOICES)
          .sort();
        if (labels.length < 2)
          throw new Error(`${players.artist} draws only one thing. Choose another artist.`);
        const label = pickAny(labels);
        const strokes = await drawnBy(players.artist, label);
        // The verdict is on a drawing that fills its page, so in these units that is its own size.
        const [left, top, right, bottom] = boxOf(strokes);
        const side = Math.max(right - left, bottom - top, 1);
        const { recognised } = await players.verdict(label, strokes, strokes, { labels, side });
        if (!ended.aborted) play(labels, label, strokes, recognised[0]);
      } catch (error) {
        if (!ended.aborted) put(headline, problem(error));
      }
    }

    function play(labels, label, strokes, modelsInk) {
      const ink = inkOf(strokes);
      const modelsStep =
        modelsInk === null ? Infinity : Math.min(Math.ceil((STEPS * modelsInk) / ink), STEPS);
      const more = button("Show 5% more", () => reveal(), { symbol: "plus", class: "primary" });
      let step = 0;

      function reveal(remark = "A wrong guess costs 5% too.") {
        bar.value = step = Math.min(step + 1, STEPS);
        pad.replace({ strokes: step < STEPS ? upTo(strokes, (ink * step) / STEPS) : strokes });
        announce(`${percent(step / STEPS)} of the ink`, remark);
        more.disabled = step === STEPS;
      }

      function name(guess, chosen) {
        chosen.ariaDisabled = "true";
        if (guess !== label) return reveal(`No, not “${guess}”.`);
        pad.replace({ strokes });
        chosen.classList.add("primary");
        for (const each of choices.children) each.disabled = each !== chosen;
        const needed =
          modelsStep > STEPS ? "never saw it" : `needed ${percent(modelsStep / STEPS)}`;
        const outcome =
          step < modelsStep
            ? "You were faster!"
            : step > modelsStep
              ? "The model was faster"
              : "A tie";
        announce(
          outcome,
          `You named it at ${percent(step / STEPS)}, and ${players.judge} ${needed}.`,
        );
        put(
          actions,
          button("Next", begin, { symbol: "again", class: "primary" }),
        ).firstChild.focus();
      }

      const choice = (guess) =>
        button(
          html("span", {}, guess),
          ({ currentTarget: it }) => it.ariaDisabled || name(guess, it),
        );
      put(choices, labels.map(choice));
      put(actions, more);
      reveal();
    }

    begin();
    return [
      html(
        "div",
        { class: "card settings game" },
        html("div", { class: "row" }, headline, actions),
        bar,
        choices,
      ),
      players.settings(["Artist", "Against"], begin),
    ];
  },
};

const shuffled = (values) =>
  values
    .map((value) => [Math.random(), value])
    .sort(([a], [b]) => a - b)
    .map(([, value]) => value);
