// A sequence diagram as rows of a grid, so that labels wrap, pages break between rows, and the names stay on top.
// Each lifeline has two columns and runs between them.

import { file } from "./data.js";
import { html } from "./dom.js";
import { clamp, largest } from "./geometry.js";
import { boldWidth } from "./text.js";

/** @import { ArrowRow, Row } from "./data.js" */

/** Lifelines lie as far apart as the longest word needs, within these bounds. */
const [LEAST_SPACING, MOST_SPACING] = [96, 180];

/** @type {(row: Row) => number[]} */
export const participantsIn = (row) =>
  row.kind === "arrow" ? [row.from, row.to] : row.kind === "state" ? [row.on] : [];

export class SequenceDiagram {
  element;
  heads;
  /** The elements of the rows that have a key. @type {Map<number, HTMLElement>} */
  parts = new Map();
  #columns;
  #spacing = 0;

  /** @param {number[]} participants Those that get a lifeline. */
  constructor(participants) {
    this.#columns = new Map(participants.map((participant, at) => [participant, 2 * at + 2]));
    const heads = participants.map((participant) => html("b", {}, file.participants[participant]));
    const lifelines = participants.map((_, at) => html("i", { class: "lifeline", style: `--at: ${at}` }));
    this.heads = html("div", { class: "row heads" }, heads);
    this.element = html("div", { class: "sequence", style: `--count: ${participants.length}` }, lifelines, this.heads);
    this.#makeRoomFor(participants.map((participant) => file.participants[participant]));
  }

  /** @param {string[]} texts */
  #makeRoomFor(texts) {
    const widths = texts.flatMap((text) => text.split(" ")).map((word) => boldWidth(word) + 16);
    this.#spacing = clamp(largest([this.#spacing, ...widths]), LEAST_SPACING, MOST_SPACING);
    this.element.style.setProperty("--spacing", `${this.#spacing}px`);
  }

  /** Adds rows at the end, and gives the element that holds them. */
  add(/** @type {Row[]} */ rows) {
    const group = html("div", { class: "rows" });
    const frames = [group];
    for (const row of rows) {
      const frame = frames[frames.length - 1];
      if (row.kind === "arrow") {
        frame.append(html("div", { class: "row" }, this.#arrow(row)));
      } else if (row.kind === "state") {
        const column = this.#columns.get(row.on);
        if (!column) continue;
        // States that follow each other share a row.
        if (!frame.lastElementChild?.matches(".states")) frame.append(html("div", { class: "row states" }));
        frame.lastElementChild?.append(html("span", { style: `grid-column: ${column - 1} / span 2` }, row.label));
      } else if (row.kind === "end") {
        if (frames.length > 1) frames.pop();
      } else {
        const label = html("span", { class: "operand" }, row.label);
        this.parts.set(row.key, label);
        const opened = html("div", { class: row.kind, style: `--depth: ${Math.min(frames.length, 8)}` }, label);
        frame.append(opened);
        if (row.kind === "frame") frames.push(opened);
      }
    }
    this.#makeRoomFor(rows.flatMap((row) => (row.kind === "arrow" || row.kind === "state" ? row.label : [])));
    this.element.append(group);
    return group;
  }

  /** @param {ArrowRow} row */
  #arrow({ key, from, to, label, dashed }) {
    const [start, end] = [this.#columns.get(from), this.#columns.get(to)];
    if (!start || !end) return undefined;
    const way = start === end ? "self" : start < end ? "right" : "left";
    const columns = start === end ? `${start} / span 2` : `${Math.min(start, end)} / ${Math.max(start, end)}`;
    const ends = html("span", { class: "unseen" }, `${file.participants[from]} to ${file.participants[to]}: `);
    const text = html("span", { class: "text" }, label);
    const kind = `message ${way}${dashed ? " dashed" : ""}`;
    const arrow = html("div", { class: kind, style: `grid-column: ${columns}` }, ends, text);
    if (key !== null) this.parts.set(key, arrow);
    return arrow;
  }
}
