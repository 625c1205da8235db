// The JSON API, which docs/studio.md describes.

async function send(method, parts, body) {
  const response = await fetch(`api/${parts.map(encodeURIComponent).join("/")}`, {
    method,
    headers: body && { "content-type": "application/json" },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("The studio does not answer. Is it still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return parts[0] === "write" ? response.blob() : response.json();
}

export const get = (...parts) => send("GET", parts);
export const post = (parts, body) => send("POST", parts, body);
export const remove = (...parts) => send("DELETE", parts);
export const ask = (model, call, body) => post(["models", model, call], body);

/** A drawing of the pad, as the API takes it. */
export const sourceOf = ({ strokes, picture }) =>
  picture ? { file: picture.file, filename: picture.filename } : { strokes };

/** The models, tasks, indexes and limits. */
export const studio = {
  async refresh() {
    Object.assign(this, await get("studio"));
  },
  modelsOf(task) {
    return this.models
      .filter((model) => model.tasks.includes(task))
      .map((model) => model.name)
      .sort();
  },
  defaultOf(task) {
    return this.tasks.find((each) => each.name === task)?.default;
  },
  /** The first of these names that is a model of the task, or else its default. */
  firstOf(task, ...names) {
    return names.find((name) => this.modelsOf(task).includes(name)) ?? this.defaultOf(task);
  },
  summaryOf(name) {
    return this.models.find((model) => model.name === name)?.summary;
  },
};
