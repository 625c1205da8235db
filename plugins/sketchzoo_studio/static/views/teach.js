// Examples of your own classes, fine-tuning on them, and trying and saving the result.

import { get, post, remove, studio } from "../api.js";
import {
  button,
  complain,
  field,
  html,
  icon,
  menu,
  note,
  percent,
  problem,
  put,
  sleep,
  toast,
} from "../dom.js";
import { figure } from "../figures.js";
import { recall, remember } from "../memory.js";
import { guesses } from "./guess.js";

const step = (title, ...body) =>
  html("section", { class: "card step" }, html("h2", {}, title), ...body);

export const teach = {
  name: "teach",
  title: "Teach it",
  symbol: "teach",
  blurb: "Draw a few examples, and a model learns them.",

  open({ pad, signal }) {
    const lesson = lessonOf(pad, signal);
    return [collecting(pad, signal, lesson.allow), ...lesson.steps];
  },
};

/** The examples live on the server's disk from the moment that they are added. */
function collecting(pad, signal, counted) {
  const classes = html("div", { class: "classes" });
  const oninput = () => remember("class", name.value);
  const name = textBox({
    placeholder: "What is it?",
    "aria-label": "Class",
    value: recall("class"),
    oninput,
  });
  const submit = html("button", { class: "primary" }, icon("plus"), "Add example");

  async function refresh() {
    const { examples } = await get("examples");
    const groups = Map.groupBy(examples, ({ label }) => label);
    put(
      classes,
      [...groups].map(group),
      groups.size < 2 && note("Two classes or more, with about five examples of each."),
    );
    counted(groups.size);
  }

  let adding = false;
  async function add(label) {
    if (pad.empty) return toast("Draw an example on the pad first.");
    if (adding) return;
    const { drawing } = pad;
    adding = true;
    try {
      await post(["examples"], { ...pad.source, label });
      if (pad.drawing === drawing) pad.clear();
      await refresh();
    } catch (error) {
      complain(error);
    }
    adding = false;
  }

  async function forget({ id, label, strokes }) {
    await remove("examples", id);
    const restore = ({ currentTarget }) => {
      currentTarget.parentNode.replaceChildren();
      post(["examples"], { label, strokes }).then(refresh).catch(complain);
    };
    toast("The example is removed.", button("Put it back", restore));
    await refresh();
  }

  function group([label, examples]) {
    const tile = (example, at) => {
      const attributes = {
        class: "tile",
        title: "Remove",
        "aria-label": `Remove example ${at + 1} of ${label}`,
      };
      return button(
        [figure(example, label), icon("close")],
        () => forget(example).catch(complain),
        attributes,
      );
    };
    const more = {
      symbol: "plus",
      class: "tile ghost",
      title: "Add my drawing",
      "aria-label": `Add my drawing to ${label}`,
    };
    return html(
      "div",
      { class: "class" },
      html("h3", {}, html("span", {}, label), html("small", {}, `${examples.length}`)),
      html(
        "div",
        { class: "tiles" },
        examples.map(tile),
        button("", () => add(label), more),
      ),
    );
  }

  refresh().catch((error) => signal.aborted || put(classes, problem(error)));
  return step(
    "Draw examples",
    form(() => add(name.value), name, submit),
    classes,
  );
}

function lessonOf(pad, signal) {
  let base = studio.defaultOf("recognition");
  let [enough, running] = [false, false];
  let trying;
  const start = button("Teach", () => follow(post(["teaching"], { model: base })), {
    class: "primary",
    disabled: true,
  });
  const stop = button("Stop", () => remove("teaching").catch(complain));
  const bar = html("progress", { max: 1, "aria-label": "Teaching" });
  const share = html("output");
  const meter = html("div", { class: "row", hidden: true }, bar, share, stop);
  const report = html("div", { role: "status" });
  const result = html("div", { class: "holder" });
  const last = step("Try it, and keep it", result);
  last.hidden = true;

  async function follow(first) {
    start.disabled = true;
    try {
      let status = await first;
      while (!signal.aborted && (running = status.state === "running")) {
        show(status);
        await sleep(300);
        status = await get("teaching");
      }
      await studio.refresh();
      if (!signal.aborted) show(status);
    } catch (error) {
      running = false;
      show({ state: "failed", error: error.message });
    }
  }

  function show({ state, progress, model, labels, accuracy, held_out, saved, error }) {
    [meter.hidden, last.hidden, start.disabled] = [!running, state !== "done", running || !enough];
    bar.value = progress ?? 0;
    share.value = progress ? percent(progress) : "Starting";
    put(report, error && problem({ message: error }));
    trying?.abort();
    if (state !== "done") return;
    const measured = held_out
      ? ` It got ${Math.round(accuracy * held_out)} of ${held_out} held-out examples right.`
      : "";
    const learnt = note(`It has learnt ${labels.join(", ")}.${measured}`);
    put(report, error && problem({ message: error }), learnt);
    trying = new AbortController();
    const answers = guesses(model, pad, AbortSignal.any([signal, trying.signal]));
    put(result, answers, saved ? where(saved) : saving());
    if (bar.dataset.watched) last.scrollIntoView({ behavior: "smooth", block: "nearest" });
  }

  function saving() {
    const name = textBox({
      value: "my-model",
      "aria-label": "Name of the model",
      pattern: "[A-Za-z0-9][\\w\\-]*",
      title: "Letters, digits and hyphens",
    });
    const save = () => post(["teaching", "save"], { name: name.value }).then(follow, complain);
    return form(save, name, html("button", {}, icon("save"), "Save model"));
  }

  start.addEventListener("click", () => (bar.dataset.watched = "yes"));
  follow(get("teaching"));
  const bases = menu(studio.modelsOf("recognition"), base, (name) => (base = name));
  return {
    steps: [
      step(
        "Teach a model",
        html("div", { class: "row" }, field("Start from", bases), start),
        meter,
        report,
      ),
      last,
    ],
    allow(classes) {
      enough = classes >= 2;
      start.disabled = running || !enough;
    },
  };
}

const where = (folder) => [
  note("It is saved, and is among the models under Guess. In Python:"),
  html("pre", { tabindex: 0 }, `sketchzoo.load(${JSON.stringify(folder)})`),
];

const textBox = (attributes) =>
  html("input", {
    type: "text",
    required: true,
    maxlength: 60,
    autocomplete: "off",
    ...attributes,
  });

function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { class: "row", onsubmit }, ...children);
}
