// A state diagram that can be marked, and whose composite states fold.

import { button } from "./dom.js";
import { layOut } from "./layout.js";
import { drawLayout } from "./shapes.js";
import { Viewport } from "./viewport.js";

/**
 * @import { Graph, Look } from "./data.js"
 * @import { Layout, Shape } from "./layout.js"
 * @import { Drawn } from "./shapes.js"
 */

/** A folded state takes on the first of these that a part inside it has. @type {Look[]} */
const INHERITED_LOOKS = ["marked", "related", "current", "fired"];

/** The layouts with nothing folded, which all pictures of a graph share. @type {Map<Graph, Layout>} */
const unfoldedLayouts = new Map();

/** @type {(element: Element, look: Look | undefined) => void} */
export function setLook(element, look) {
  if (!look) element.removeAttribute("data-look");
  else if (element.getAttribute("data-look") !== look) element.setAttribute("data-look", look);
}

export class StateDiagram {
  viewport;
  #graph;
  /** @type {Set<number>} */
  #folded = new Set();
  /** @type {Map<number, HTMLElement>} */
  #foldButtons = new Map();
  /** @type {Map<number, HTMLElement>} */
  #badges = new Map();
  /** @type {Map<number, Look>} */
  #looks = new Map();
  /** @type {number[]} */
  #revealed = [];
  /** Nothing until it is drawn. @type {Layout & Drawn | undefined} */
  #shown;

  /** @param {Graph} graph */
  constructor(graph) {
    this.#graph = graph;
    this.viewport = new Viewport(graph.title);
  }

  /** Gives its width. */
  draw() {
    const isWhole = this.#folded.size === 0;
    const layout = (isWhole && unfoldedLayouts.get(this.#graph)) || layOut(this.#graph, this.#folded);
    if (isWhole) unfoldedLayouts.set(this.#graph, layout);
    this.#shown = { ...layout, ...drawLayout(layout, `The diagram of ${this.#graph.title}`) };
    this.viewport.show(this.#shown.picture, layout.extent);
    this.#foldButtons.forEach((element, key) => (element.hidden = layout.hidden.has(key)));
    for (const shape of layout.shapes) {
      if (shape.vertex.shape === "state" && shape.children.length > 0) this.#placeFoldButton(shape);
    }
    this.#badges.forEach((badge, key) => this.addBadge(key, badge));
    this.paint(this.#looks);
    this.reveal(this.#revealed);
    return layout.extent.width;
  }

  /** @param {Map<number, Look>} looks */
  paint(looks) {
    this.#looks = looks;
    if (!this.#shown) return;
    /** @type {Map<number, Look>} */
    const inherited = new Map();
    for (const look of INHERITED_LOOKS) {
      for (const [key, state] of this.#shown.hidden) {
        if (!inherited.has(state) && [key, state].some((one) => looks.get(one) === look)) inherited.set(state, look);
      }
    }
    for (const [key, elements] of this.#shown.parts) {
      elements.forEach((element) => setLook(element, inherited.get(key) ?? looks.get(key)));
    }
  }

  /** @type {(key: number, badge: HTMLElement) => void} */
  addBadge(key, badge) {
    this.#badges.set(key, badge);
    const box = this.#boxOf(key);
    if (box) this.viewport.pin(badge, { x: box.x - box.width / 2, y: box.y - box.height / 2 });
  }

  /** @param {number[]} keys The first matters most. */
  reveal(keys) {
    this.#revealed = keys;
    this.viewport.keepInView(keys.flatMap((key) => this.#boxOf(key) ?? []));
  }

  /** @param {number} key */
  #boxOf(key) {
    return this.#shown?.boxes.get(this.#shown.hidden.get(key) ?? key);
  }

  /** A button outlives each layout, so that it keeps the focus. */
  #placeFoldButton(/** @type {Shape} */ { vertex: { key, label }, box, isFolded }) {
    const toggle = () => {
      if (!this.#folded.delete(key)) this.#folded.add(key);
      this.#revealed = [key];
      this.draw();
    };
    const element =
      this.#foldButtons.get(key) ?? button("", toggle, { class: "fold", "aria-label": `Inside of ${label}` });
    element.setAttribute("aria-expanded", String(!isFolded));
    element.title = isFolded ? "Unfold" : "Fold";
    this.#foldButtons.set(key, element);
    this.viewport.pin(element, { x: box.x + box.width / 2 - 16, y: box.y - box.height / 2 + 14 });
  }
}
