// A control for each kind of parameter that a call may have.

import { sourceOf } from "./api.js";
import { button, complain, field, html, menu, percent, put } from "./dom.js";
import { figure } from "./figures.js";
import { choose, read } from "./files.js";
import { titleOf } from "./wording.js";

const CONTROLS = {
  label: (_, value, set, { labels }) => menu(labels, value, set, { blank: "Choose for me" }),

  choice: ({ choices, required, default: usual }, value, set) =>
    menu(choices, value, set, required || usual != null ? {} : { blank: "Choose for me" }),

  switch: (_, value, set) =>
    html("input", {
      type: "checkbox",
      checked: value,
      onchange: ({ target }) => set(target.checked),
    }),

  number({ name, kind, least, most }, value, set) {
    const whole = kind === "integer";
    if (least === null || most === null) {
      const onchange = ({ target }) => set(target.value === "" ? undefined : target.valueAsNumber);
      return html("input", {
        type: "number",
        step: whole ? 1 : "any",
        min: least,
        max: most,
        value,
        onchange,
      });
    }
    const text = (number) => (name === "keep" ? percent(number) : `${number}`);
    const output = html("output", { "aria-hidden": "true" }, value != null && text(value));
    const oninput = ({ target }) => {
      output.value = text(target.valueAsNumber);
      set(target.valueAsNumber);
    };
    const step = whole ? 1 : 10 ** Math.floor(Math.log10((most - least) / 20));
    const slider = html("input", { type: "range", min: least, max: most, step, value, oninput });
    return html("span", { class: "slider" }, slider, output);
  },

  integer: (...all) => CONTROLS.number(...all),

  drawing(_, value, set, { pad }) {
    const slot = html("span", { class: "slot" });
    const show = ({ strokes, picture }) =>
      put(slot, figure(picture ? { picture: picture.preview } : { strokes }, "The chosen drawing"));
    const use = (drawing) => {
      show(drawing);
      set(drawing);
    };
    if (value) show(value);
    return html(
      "span",
      { class: "row" },
      slot,
      button("My drawing", () => pad.empty || use(pad.drawing)),
      button("A file…", () => choose((file) => read(file).then(use, complain))),
    );
  },
};

/** The controls of a call, which write to `values` and then call `changed`. */
export function controlsFor(call, values, changed, context) {
  const settled = ({ name, kind }) =>
    name === "seed" || (kind === "label" && context.labels.length < 2);
  const shown = call.parameters.filter((each) => each.kind in CONTROLS && !settled(each));
  return shown.map((parameter) => {
    const { name, kind } = parameter;
    const set = (value) => {
      values[name] = value;
      changed();
    };
    const control = CONTROLS[kind](parameter, valueOf(parameter, values, context), set, context);
    if (kind !== "drawing") return field(titleOf(name), control);
    return html(
      "div",
      { class: "field", role: "group", "aria-label": titleOf(name) },
      html("span", {}, titleOf(name)),
      control,
    );
  });
}

/** The arguments of a call as the API takes them. One that is still lacking is undefined. */
export function argumentsFor(call, values, context) {
  const entries = call.parameters.map((parameter) => {
    const value = valueOf(parameter, values, context);
    return [parameter.name, parameter.kind === "drawing" && value ? sourceOf(value) : value];
  });
  return Object.fromEntries(entries);
}

/** What was chosen, if it suits this model, or else the default. */
function valueOf({ name, kind, required, choices, default: usual }, values, { labels }) {
  const allowed = { label: labels, choice: choices }[kind];
  const chosen = !allowed || allowed.includes(values[name]) ? values[name] : undefined;
  return chosen ?? usual ?? (required ? choices[0] : undefined);
}
