const canvas = document.querySelector("canvas");
const paper = canvas.getContext("2d", { willReadFrequently: true });
const status = document.querySelector("#status");
Object.assign(paper, { lineWidth: 4, lineCap: "round", lineJoin: "round" });

let points = []; // rows of x, y and "the pen lifts after this point"
let answering = Promise.resolve();

async function load() {
  const open = (name) => ort.InferenceSession.create(`model/${name}.onnx`);
  const labels = await (await fetch("model/labels.json")).json();
  return { labels, pen: await open("pen"), canvas: await open("canvas") };
}

const model = await load().catch((error) => {
  status.textContent = "The model did not load. README.md in this folder has the steps.";
  throw error;
});
status.textContent = `It knows ${model.labels.length} things, and runs on your own device.`;

// The graphs do all the preprocessing, so the points and the pixels go in as they are.
async function answer() {
  if (!points.length) return document.querySelectorAll("ol").forEach((ol) => ol.replaceChildren());
  const { data, width, height } = paper.getImageData(0, 0, canvas.width, canvas.height);
  const pixels = new ort.Tensor("uint8", new Uint8Array(data.buffer), [1, height, width, 4]);
  const rows = new ort.Tensor("float32", points.flat(), [1, points.length, 3]);
  show("#pen", await model.pen.run({ points: rows }));
  show("#canvas", await model.canvas.run({ pixels }));
}

function show(list, { scores }) {
  const ranked = model.labels.map((label, index) => [label, scores.data[index]]);
  const items = ranked.sort((a, b) => b[1] - a[1]).slice(0, 5).map(([label, score]) => {
    const item = document.createElement("li");
    const percent = `${Math.round(100 * score)}%`;
    item.style.setProperty("--score", percent);
    for (const textContent of [label, percent]) {
      item.append(Object.assign(document.createElement("span"), { textContent }));
    }
    return item;
  });
  document.querySelector(list).replaceChildren(...items);
}

// One run at a time, and a failed one does not stop the next.
function update() {
  answering = answering.then(answer).catch((error) => (status.textContent = error.message));
}

const drawing = () => points.at(-1)?.[2] === 0;

function lineTo({ offsetX: x, offsetY: y }) {
  const [fromX, fromY] = drawing() ? points.at(-1) : [x, y];
  paper.stroke(new Path2D(`M ${fromX} ${fromY} L ${x} ${y + 0.01}`));
  points.push([x, y, 0]);
}

canvas.onpointerdown = (event) => {
  if (drawing()) return;
  canvas.setPointerCapture(event.pointerId);
  lineTo(event);
};
canvas.onpointermove = (event) => {
  if (drawing() && canvas.hasPointerCapture(event.pointerId)) lineTo(event);
};
canvas.onlostpointercapture = () => {
  if (drawing()) points.at(-1)[2] = 1;
  update();
};
document.querySelector("button").onclick = () => {
  points = [];
  paper.clearRect(0, 0, canvas.width, canvas.height);
  update();
};
