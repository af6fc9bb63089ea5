// One picture with its caption: a state diagram, the text of a use case, or the model's own sequence diagram.
// The views mark all three in the same way, by keys.

import { DRAWING, file } from "./data.js";
import { StateDiagram, setLook } from "./diagram.js";
import { html, pane, scrollWithin } from "./dom.js";
import { SequenceDiagram, participantsIn } from "./sequence.js";

/** @import { Graph, Look, Mark } from "./data.js" */

/** A graph with more parts than this is drawn only when it comes into view. */
const MAX_PARTS_DRAWN_AT_ONCE = 200;

/** @type {Record<Look, string>} */
const LEGEND = {
  marked: "the place",
  related: "involved",
  current: "where the run is",
  fired: "just taken",
  visited: "passed earlier",
  unreached: "never reached",
};

/** Says what the looks among these mean. */
export function legend(/** @type {Iterable<Look>} */ looks) {
  const used = new Set(/** @type {Iterable<string>} */ (looks));
  const entries = Object.entries(LEGEND).filter(([look]) => used.has(look));
  return html(
    "p",
    { class: "legend" },
    entries.map(([look, text]) => html("span", {}, html("i", { "data-look": look }), text)),
  );
}

export class Figure {
  element = html("figure");
  #caption = html("figcaption");
  /** The parts that are HTML, in their pane. @type {Map<number, HTMLElement>} */
  #parts = new Map();
  /** @type {HTMLElement | undefined} */
  #pane;
  /** @type {StateDiagram | undefined} */
  #diagram;

  /**
   * @param {number} picture
   * @param {boolean} isForPrint Then nothing can wait.
   */
  constructor(picture, isForPrint = false) {
    const graph = file.graphs[picture];
    this.#caption.append(html("b", {}, picture === DRAWING ? file.name : graph.title));
    this.element.append(this.#caption);
    if (picture === DRAWING) this.#showDrawing();
    else if (graph.lines.length > 0) this.#showUseCase(graph);
    else this.#showDiagram(graph, isForPrint);
  }

  #showDrawing() {
    // Beside state machines, the participants include their objects.
    const drawn = new Set(file.graphs.length > 0 ? file.drawing.flatMap(participantsIn) : file.participants.keys());
    const diagram = new SequenceDiagram([...drawn].sort((a, b) => a - b));
    diagram.add(file.drawing);
    this.#parts = diagram.parts;
    this.#pane = pane("drawing", "The sequence diagram");
    this.#pane.append(diagram.element);
    this.element.append(this.#pane);
  }

  /** @param {Graph} graph */
  #showUseCase(graph) {
    this.#pane = pane("use-case", graph.title);
    for (const { key, label, text, is_in_branch } of graph.lines) {
      const words = html("span", { class: "text" }, text);
      const line = html("p", { class: is_in_branch && "branch" }, html("b", {}, label), words);
      this.#parts.set(key, line);
      this.#pane.append(line);
    }
    const diagram = (this.#diagram = new StateDiagram(graph));
    const { controls, ruler, canvas } = diagram.viewport;
    const flow = html("details", {}, html("summary", {}, "As a diagram"), controls, ruler, canvas);
    flow.addEventListener("toggle", () => diagram.draw(), { once: true });
    this.element.append(this.#pane, flow);
    this.element.style.flexBasis = "24rem";
  }

  /** @type {(graph: Graph, isForPrint: boolean) => void} */
  #showDiagram(graph, isForPrint) {
    const diagram = (this.#diagram = new StateDiagram(graph));
    const { controls, ruler, canvas } = diagram.viewport;
    this.#caption.append(controls);
    this.element.append(ruler, canvas);
    if (isForPrint || graph.nodes.length + graph.edges.length <= MAX_PARTS_DRAWN_AT_ONCE) {
      this.element.style.flexBasis = `${Math.max(240, 0.85 * diagram.draw())}px`;
      return;
    }
    canvas.style.height = "100vh";
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      diagram.draw();
    });
    observer.observe(canvas);
  }

  /** @param {Map<number, Look>} looks */
  paint(looks) {
    this.#parts.forEach((element, key) => setLook(element, looks.get(key)));
    this.#diagram?.paint(looks);
  }

  /** @type {(key: number, badge: HTMLElement) => void} */
  addBadge(key, badge) {
    const part = this.#parts.get(key);
    if (part) (part.querySelector(".text") ?? part).prepend(badge);
    else this.#diagram?.addBadge(key, badge);
  }

  /** Marks an annotation in a step of a use case, and says what is the matter with it. */
  annotate(/** @type {Mark} */ { key, annotation }) {
    const text = this.#parts.get(key)?.querySelector(".text");
    if (!text || !annotation) return;
    const [written, note] = annotation;
    const words = /** @type {Text} */ (text.lastChild);
    const start = words.data.indexOf(written);
    if (start >= 0)
      words.replaceWith(
        words.data.slice(0, start),
        html("mark", {}, written),
        words.data.slice(start + written.length),
      );
    text.append(" ", html("em", { class: "note" }, note));
  }

  /** Brings parts into the figure's own view. The first matters most, and those of other pictures are passed over. */
  reveal(/** @type {number[]} */ keys) {
    this.#diagram?.reveal(keys);
    const [scroller, parts] = [this.#pane, keys.flatMap((key) => this.#parts.get(key) ?? [])];
    if (!scroller) return;
    const scroll = () => {
      const covered = scroller.querySelector(".heads")?.clientHeight;
      parts
        .slice(0, 2)
        .reverse()
        .forEach((part) => scrollWithin(scroller, part.querySelector(".text") ?? part, covered));
    };
    if (scroller.isConnected) scroll();
    else requestAnimationFrame(scroll);
  }
}
