// Making elements. Children that are strings become text, so nothing is ever read as markup.

const SVG = "http://www.w3.org/2000/svg";

export const $ = (selector) => document.querySelector(selector);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, ...children);
}

/** Replace what an element holds. Lists are spread, and what is false or missing is left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `icons.svg#${name}` }));

export const button = (text, onclick, { symbol, ...attributes } = {}) =>
  html("button", { type: "button", onclick, ...attributes }, symbol && icon(symbol), text);

export const field = (title, ...controls) =>
  html("label", { class: "field" }, html("span", {}, title), ...controls);

export const note = (text) => html("p", { class: "note" }, text);

export const problem = (error) => html("p", { class: "problem", role: "alert" }, error.message);

/** A menu of values. `blank` is the text of a first entry, which stands for none. */
export function menu(values, chosen, onchange, { blank, ...attributes } = {}) {
  const options = values.map((value) => new Option(value, value, false, value === chosen));
  const pick = ({ target }) => onchange(values[target.selectedIndex - (blank ? 1 : 0)]);
  return html("select", { onchange: pick, ...attributes }, blank && new Option(blank, ""), options);
}

export const percent = (share) => (share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

export const pickAny = (values) => values[Math.floor(Math.random() * values.length)];

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

let toastTimer;

export function toast(text, action) {
  const element = put($("#toast"), html("span", {}, text), action);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => put(element), 8000);
}

export const complain = (error) => toast(error.message);
