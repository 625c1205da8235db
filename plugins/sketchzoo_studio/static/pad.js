// The paper. Its events: "ink" as the pen moves, "stroke" as it lifts, "replace" for all else.

import { sourceOf, studio } from "./api.js";
import { put, svg, toast } from "./dom.js";
import { SIDE, distance, pathOf, rounded } from "./geometry.js";

const BLANK = { strokes: [] };
const SHORTEST_STEP = 1.5;
const UNDOS = 200;

export class Pad extends EventTarget {
  /** `{strokes, picture, opened}`, never changed in place. A picture stands for its strokes. */
  drawing = BLANK;
  /** The name of the model that the open view shows, if it is of one. */
  viewer;
  #backdrop;
  #history = [];
  #pen = null;
  #locked = false;

  constructor(element) {
    super();
    this.element = element;
    element.setAttribute("viewBox", `0 0 ${SIDE} ${SIDE}`);
    element.onpointerdown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#move(event);
    element.onpointerup =
      element.onpointercancel =
      element.onlostpointercapture =
        (event) => {
          if (event.pointerId === this.#pen?.id) this.lift();
        };
  }

  /** With the stroke that is being drawn. */
  get strokes() {
    return this.#pen ? [...this.drawing.strokes, [...this.#pen.stroke]] : this.drawing.strokes;
  }

  get empty() {
    return !this.strokes.length && !this.drawing.picture;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  get source() {
    const source = sourceOf({ ...this.drawing, strokes: this.strokes });
    // Over a backdrop, place and colour matter, and only the file itself still has those.
    return this.#backdrop ? (this.drawing.opened ?? { ...source, page: SIDE }) : source;
  }

  /** Strokes in shares of the side, which show beneath the ink. */
  set backdrop(strokes) {
    this.lift();
    this.#backdrop = strokes?.map((stroke) => stroke.map(([x, y]) => [x * SIDE, y * SIDE]));
    this.#paint();
  }

  get locked() {
    return this.#locked;
  }

  set locked(locked) {
    if (locked) this.lift();
    this.#locked = locked;
    this.element.classList.toggle("locked", locked);
  }

  replace(drawing) {
    this.lift();
    this.#keep();
    this.#set(drawing);
  }

  clear() {
    if (!this.empty) this.replace(BLANK);
  }

  undo() {
    this.lift();
    if (this.canUndo) this.#set(this.#history.pop());
  }

  /** Fresh paper, until the function that this returns is called. */
  borrow() {
    const [drawing, history] = [this.drawing, this.#history];
    this.#history = [];
    this.#set(BLANK);
    return () => {
      [this.#pen, this.#history, this.locked] = [null, history, false];
      this.#set(drawing);
    };
  }

  lift() {
    if (!this.#pen) return;
    this.drawing = { strokes: this.strokes };
    this.#pen = null;
    this.#emit("stroke");
  }

  #keep() {
    this.#history = [...this.#history, this.drawing].slice(-UNDOS);
  }

  #set(drawing) {
    this.drawing = drawing;
    this.#paint();
    this.#emit("replace");
  }

  #paint() {
    const { strokes, picture, opened } = this.drawing;
    const beneath = !opened && this.#backdrop;
    const image = picture && svg("image", { href: picture.preview, width: SIDE, height: SIDE });
    put(
      this.element,
      beneath && svg("path", { class: "backdrop", d: pathOf(beneath) }),
      image || svg("path", { d: pathOf(strokes) }),
    );
  }

  #press(event) {
    if (this.#pen || this.#locked || event.button !== 0) return;
    const room = studio.limits.points - this.strokes.reduce((sum, each) => sum + each.length, 0);
    if (room <= 0 || this.strokes.length >= studio.limits.strokes) {
      return toast("The page is full. Undo something, or clear it.");
    }
    this.#keep();
    this.drawing = { strokes: this.strokes };
    this.#paint();
    this.#pen = {
      id: event.pointerId,
      stroke: [],
      room,
      path: this.element.appendChild(svg("path")),
    };
    this.element.setPointerCapture(event.pointerId);
    this.#extend([event]);
  }

  #move(event) {
    if (event.pointerId === this.#pen?.id)
      this.#extend([...(event.getCoalescedEvents?.() ?? []), event]);
  }

  #extend(events) {
    const { stroke, room, path } = this.#pen;
    const { left, top, width } = this.element.getBoundingClientRect();
    const onPage = (offset) => Math.min(Math.max((offset * SIDE) / width, 0), SIDE);
    for (const { clientX, clientY } of events) {
      const point = rounded([onPage(clientX - left), onPage(clientY - top)]);
      const moved = !stroke.length || distance(point, stroke.at(-1)) >= SHORTEST_STEP;
      if (moved && stroke.length < room) stroke.push(point);
    }
    path.setAttribute("d", pathOf([stroke]));
    this.#emit("ink");
  }

  #emit(name) {
    this.dispatchEvent(new Event(name));
  }
}
