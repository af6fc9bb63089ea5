// A window on a diagram, which zooms, pans and fits. Panning is the browser's own scrolling, so touch and keys work too.

import { button, html, pane } from "./dom.js";
import { clamp } from "./geometry.js";

/** @import { Box, Point } from "./geometry.js" */

/** A diagram opens whole if it need shrink no further than the first, and else at the second, on the part that matters. */
const [SMALLEST_FIT, READABLE_ZOOM] = [0.7, 0.85];
const [MAX_ZOOM, ZOOM_FACTOR] = [3, 1.25];

export class Viewport {
  canvas;
  /** Holds the picture and the buttons that lie on it. */
  sheet = html("div", { class: "sheet" });
  /** It is as wide as the canvas, but does not change with the zoom. */
  ruler = html("div");
  controls = html(
    "span",
    { class: "zoom" },
    button("−", () => this.#zoomBy(1 / ZOOM_FACTOR), { "aria-label": "Zoom out" }),
    button("+", () => this.#zoomBy(ZOOM_FACTOR), { "aria-label": "Zoom in" }),
    button("Fit", () => this.#zoomBy(this.#fittingZoom() / this.#zoom), { "aria-label": "Fit the whole diagram" }),
  );
  #extent = { x: 0, y: 0, width: 1, height: 1 };
  #zoom = 1;
  #isZoomedByReader = false;
  /** @type {Box[]} */
  #keptInView = [];

  /** @param {string} title */
  constructor(title) {
    this.canvas = pane("canvas", `${title}; the arrow keys move it`);
    this.canvas.append(this.sheet);
    new ResizeObserver(() => this.#adapt()).observe(this.ruler);
    this.canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1)
        this.canvas.scrollBy(-event.movementX, -event.movementY);
    });
  }

  /** @type {(picture: Element, extent: Box) => void} */
  show(picture, extent) {
    this.#extent = extent;
    this.#keptInView = [];
    this.sheet.querySelector("svg")?.remove();
    this.sheet.prepend(picture);
    this.sheet.style.setProperty("--width", String(extent.width));
    this.sheet.style.setProperty("--height", String(extent.height));
    this.#adapt();
  }

  /** Lays an element on a point of the picture. It keeps its size whatever the zoom. */
  pin(/** @type {HTMLElement} */ element, /** @type {Point} */ { x, y }) {
    element.style.left = `${50 + (100 * (x - this.#extent.x)) / this.#extent.width}%`;
    element.style.top = `${50 + (100 * (y - this.#extent.y)) / this.#extent.height}%`;
    if (element.parentElement !== this.sheet) this.sheet.append(element);
  }

  /** Pans to as many of the boxes as can be seen together. The first matters most. */
  keepInView(/** @type {Box[]} */ boxes) {
    this.#keptInView = boxes;
    const { canvas, sheet } = this;
    const [zoom, extent] = [this.#zoom, this.#extent];
    const spans = (
      /** @type {"x" | "y"} */ axis,
      /** @type {"width" | "height"} */ size,
      /** @type {number} */ offset,
    ) =>
      boxes.map((box) => {
        const start = offset + (box[axis] - box[size] / 2 - extent[axis] + extent[size] / 2) * zoom;
        return [start - 20, start + box[size] * zoom + 20];
      });
    if (boxes.length === 0) return;
    canvas.scrollLeft = scrollFor(spans("x", "width", sheet.offsetLeft), canvas.scrollLeft, canvas.clientWidth);
    canvas.scrollTop = scrollFor(spans("y", "height", sheet.offsetTop), canvas.scrollTop, canvas.clientHeight);
  }

  #fittingZoom() {
    const tallest = parseFloat(getComputedStyle(this.canvas).maxHeight) || Infinity;
    return Math.min(1, (this.ruler.clientWidth - 2) / this.#extent.width, (tallest - 2) / this.#extent.height);
  }

  #adapt() {
    if (this.ruler.clientWidth === 0) return;
    const fitting = this.#fittingZoom();
    if (!this.#isZoomedByReader) this.#setZoom(fitting >= SMALLEST_FIT ? fitting : READABLE_ZOOM);
    this.canvas.style.height = `${Math.ceil(this.#extent.height * Math.max(fitting, READABLE_ZOOM)) + 2}px`;
    this.keepInView(this.#keptInView);
  }

  /** @param {number} zoom */
  #setZoom(zoom) {
    this.#zoom = zoom;
    this.sheet.style.width = `${this.#extent.width * zoom}px`;
    this.sheet.classList.toggle("far", zoom < SMALLEST_FIT);
  }

  /** The point of the canvas stays where it is. */
  #zoomBy(/** @type {number} */ factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const { canvas, sheet } = this;
    const zoom = clamp(this.#zoom * factor, this.#fittingZoom() / 2, MAX_ZOOM);
    const left = ((canvas.scrollLeft + x - sheet.offsetLeft) * zoom) / this.#zoom;
    const top = ((canvas.scrollTop + y - sheet.offsetTop) * zoom) / this.#zoom;
    this.#isZoomedByReader = true;
    this.#setZoom(zoom);
    canvas.scrollTo(left + sheet.offsetLeft - x, top + sheet.offsetTop - y);
  }

  /** A pinch on a touchpad comes as the wheel with Ctrl. */
  #onWheel(/** @type {WheelEvent} */ event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const { left, top } = this.canvas.getBoundingClientRect();
    this.#zoomBy(ZOOM_FACTOR ** clamp(-event.deltaY / 50, -1, 1), event.clientX - left, event.clientY - top);
  }
}

/** @type {(spans: number[][], scrolled: number, room: number) => number} */
function scrollFor(spans, scrolled, room) {
  let [start, end] = spans[0];
  for (const [from, to] of spans) {
    if (Math.max(end, to) - Math.min(start, from) <= room) [start, end] = [Math.min(start, from), Math.max(end, to)];
  }
  if (start >= scrolled && end <= scrolled + room) return scrolled;
  return start - Math.max(0, room - (end - start)) / 2;
}
