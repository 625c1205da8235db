// Friendlier words for the names that the server sends. A name that is not here stands for itself.

const TASKS = {
  recognition: ["Guess", "guess", "Draw anything, and the models guess as you go."],
  segmentation: ["Parts", "parts", "Each line is named for the part that it draws."],
  parsing: ["Regions", "regions", "The parts of a picture, with what its lines enclose."],
  grouping: ["Groups", "groups", "Which strokes belong together?"],
  abstraction: ["Abstract", "less", "How little ink does your drawing need?"],
  generation: ["Finish", "pen", "Begin a drawing, and a model draws the rest."],
  translation: ["Redraw", "spark", "Clean up lines, make a photo of a sketch, or a sketch of a photo."],
  "gap-filling": ["Fill gaps", "pen", "Leave a piece out, and a model puts it back."],
  vectorization: ["Vectorise", "curve", "From a picture or shaky lines to strokes."],
  modeling: ["3D", "box", "Outline the hair in one stroke, then draw a few from root to tip."],
  localization: ["Locate", "eye", "Draw an animal or a vehicle, and find it in your photo."],
  "photo-classification": ["Spot", "check", "Draw a thing. Does your photo show one?"],
};

const WORDS = {
  abstract: "Keep the best",
  category: "It shows",
  complete: "Finish mine",
  goal: "It should look like",
  interpolate: "Morph",
  keep: "Ink to keep",
  label: "Subject",
  n: "How many",
  other: "Into",
  photos: "Photo",
  reconstruct: "Copy mine",
  sample: "Draw new",
  second: "Second view",
  temperature: "Wildness",
  threshold: "Strictness",
};

export const titleOf = (name) =>
  WORDS[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll(/[-_]/g, " ");

export function wordsFor(task) {
  const [title, symbol, blurb] = TASKS[task] ?? [
    titleOf(task),
    "box",
    "Draw, and see what comes of it.",
  ];
  return { title, symbol, blurb };
}
