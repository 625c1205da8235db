// The view of any task. Its calls, their controls and the kind of result all come from the server.

import { ask, get, studio } from "../api.js";
import { button, field, html, menu, note, problem, put } from "../dom.js";
import { legend, overlay, rank, ranking, sheet } from "../figures.js";
import { boxOf, fitted, isOnPage } from "../geometry.js";
import { Latest } from "../latest.js";
import { recall, remember } from "../memory.js";
import { argumentsFor, controlsFor } from "../parameters.js";
import { spaced } from "../subjects.js";
import { titleOf, wordsFor } from "../wording.js";

const MOST_LISTED = 30;
/** A call whose result is shown on top of that of another, with the same arguments. */
const ON_TOP_OF = { abstract: "saliency" };

export const taskView = (task) => ({
  name: task.name,
  ...wordsFor(task.name),
  open: (context) => open(task, context),
});

function open(task, { pad, signal }) {
  const names = studio.modelsOf(task.name);
  const stage = html("div", { class: "stage" });
  const captions = html("div", { class: "captions" });
  const settings = html("div", { class: "settings" });
  const actions = html("div", { class: "row actions" });
  const values = task.name === "generation" ? { n: 4, steps: 9 } : {};
  let model, call, loading;

  const latest = new Latest({
    element: stage,
    signal,
    async ask() {
      await loading;
      if (!call) throw new Error(`${model.name} has no call that this page can make.`);
      const given = call.takes_drawing ? pad.source : {};
      const others = argumentsFor(call, values, { labels: model.labels });
      if (call.takes_drawing && pad.empty) return { waiting: invitation(call, model.labels) };
      for (const { name, kind, required } of call.parameters) {
        if (required && kind === "label" && call.takes_drawing)
          others[name] ??= await likeliest(model.labels, given);
        if (required && others[name] === undefined)
          return {
            waiting: `It needs ${kind === "drawing" ? "a second drawing or a photo" : "a value"}. Fill in “${titleOf(name)}” below.`,
          };
      }
      const asked = [call.name, ON_TOP_OF[call.name]].filter((name) =>
        model.calls.some((it) => it.name === name),
      );
      const [result, beneath] = await Promise.all(
        asked.map((name) => ask(model.name, name, { ...given, ...others })),
      );
      return {
        result,
        beneath,
        given: given.strokes,
        random: "seed" in others,
        ordered: call.name === "reorder",
      };
    },
    show: (answer) => (answer.waiting ? say(note(answer.waiting)) : show(answer)),
    fail: (error) => say(problem(error)),
  });

  /** A call with a fixed seed gives the same again, unless it is told another. */
  function another() {
    const seed = call.parameters.find(({ name }) => name === "seed")?.default;
    values.seed = seed == null ? undefined : (values.seed ?? seed) + 1;
    latest.again();
  }

  function say(message) {
    put(stage, message);
    put(captions);
    put(actions);
  }

  /** A result in the pad's own coordinates stays in its place, if that is on the page. */
  function take({ strokes }, placed) {
    pad.replace({ strokes: placed && isOnPage(boxOf(strokes)) ? strokes : fitted(strokes) });
  }

  function show({ result, beneath, given, random, ordered }) {
    const { figures = [] } = result;
    const [only] = figures.length === 1 ? figures : [];
    const animated = random || ordered;
    if (result.labels) put(stage, rank(ranking(), result));
    else if (result.values)
      put(stage, note(`The result is ${[result.values].flat(Infinity).length} numbers.`));
    else if (only?.strokes && given)
      put(stage, overlay(only, given, beneath?.figures[0], animated));
    else put(stage, sheet(figures, animated, take));

    const heat =
      (result.saliency || beneath) &&
      html("p", { class: "heat" }, "matters less", html("i"), "matters more");
    const strange = result.category && !model.labels.includes(result.category);
    if (strange)
      put(
        captions,
        note(`It sees “${result.category}”, and knows no parts for that. Say below what it shows.`),
      );
    else
      put(
        captions,
        only?.label && html("b", {}, only.label),
        only?.legend && legend(only.legend),
        heat,
      );
    const focused = actions.contains(document.activeElement);
    put(
      actions,
      random && button("Another", another, { symbol: "again", class: "primary" }),
      only?.strokes &&
        (!only.colors || random) &&
        button("Put on the pad", () => take(only, given), { symbol: "check" }),
    );
    if (focused) actions.firstChild?.focus();
  }

  function useModel(name) {
    remember(task.name, (pad.viewer = name));
    const mine = (loading = get("models", name).then((described) => {
      if (loading !== mine) return;
      model = described;
      if (!signal.aborted) pad.backdrop = model.backdrop;
      const calls = model.calls.filter((each) => each.task === task.name);
      const controls = html("div", { class: "settings" });
      const useCall = (chosen) => {
        call = chosen;
        put(
          controls,
          call && controlsFor(call, values, () => latest.again(), { labels: model.labels, pad }),
        );
      };
      useCall(calls.find((each) => each.name === call?.name) ?? calls[0]);
      const pick = (chosen) => {
        useCall(chosen);
        latest.anew();
      };
      put(settings, calls.length > 1 && tabs(calls, call, pick), controls);
    }));
    put(summary, studio.summaryOf(name));
  }

  const summary = note();
  const first = studio.firstOf(task.name, recall(task.name));
  const models = menu(names, first, (name) => {
    useModel(name);
    latest.anew();
  });
  useModel(first);
  latest.follow(pad);
  return html(
    "div",
    { class: "task" },
    html("div", { class: "card result" }, stage, captions, actions),
    html("div", { class: "card settings" }, settings, field("Model", models), summary),
  );
}

function invitation({ parameters }, labels) {
  const few = labels.length <= MOST_LISTED && parameters.some(({ kind }) => kind === "label");
  return `Draw something, or try an example.${few && labels.length ? ` It knows: ${labels.map(spaced).join(", ")}.` : ""}`;
}

/** For a model that must be told what a drawing shows, the default recogniser says so. */
async function likeliest(labels, source) {
  const ranked = await ask(studio.defaultOf("recognition"), "predict", { ...source, top_k: 1000 });
  const spelt = new Map(labels.map((label) => [spaced(label), label]));
  return spelt.get(ranked.labels.find((label) => spelt.has(label)));
}

function tabs(calls, chosen, pick) {
  const tab = (call) => {
    const input = html("input", {
      type: "radio",
      name: "call",
      checked: call === chosen,
      onchange: () => pick(call),
    });
    return html("label", {}, input, titleOf(call.name));
  };
  return html(
    "div",
    { class: "tabs", role: "radiogroup", "aria-label": "What to do" },
    calls.map(tab),
  );
}
