// Points and boxes, and an index that finds the boxes near a place.

import { addTo } from "./dom.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ x: number, y: number, width: number, height: number }} Box Its x and y are those of its centre.
 */

const CELL_SIZE = 160;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(numbers: number[]) => number} */
export const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), numbers[0] ?? 0);

/** @type {(a: Box, b: Box, gap: number) => boolean} */
export const overlap = (a, b, gap) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap;

/** @type {(point: Point) => Box} */
export const boxAt = ({ x, y }) => ({ x, y, width: 0, height: 0 });

/** The smallest box around some. */
export function around(/** @type {Box[]} */ boxes) {
  const left = -largest(boxes.map((box) => box.width / 2 - box.x));
  const top = -largest(boxes.map((box) => box.height / 2 - box.y));
  const right = largest(boxes.map((box) => box.x + box.width / 2));
  const bottom = largest(boxes.map((box) => box.y + box.height / 2));
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/**
 * The shares of the way from a to b at which the line enters and leaves a box. It misses the box if the first is larger.
 * @type {(a: Point, b: Point, box: Box) => [number, number]}
 */
export function passage(a, b, box) {
  const [perX, perY] = [1 / (b.x - a.x || 1e-9), 1 / (b.y - a.y || 1e-9)];
  const [midX, midY] = [(box.x - a.x) * perX, (box.y - a.y) * perY];
  const [halfX, halfY] = [Math.abs((box.width / 2) * perX), Math.abs((box.height / 2) * perY)];
  return [Math.max(0, midX - halfX, midY - halfY), Math.min(1, midX + halfX, midY + halfY)];
}

/** @type {(a: Point, b: Point, box: Box) => boolean} */
export function crosses(a, b, box) {
  const [enters, leaves] = passage(a, b, box);
  return (leaves - enters) * distance(a, b) > 0.5;
}

export class BoxIndex {
  /** @type {Map<number, Box[]>} */
  #cells = new Map();

  /** @param {Box[]} boxes */
  constructor(boxes) {
    boxes.forEach((box) => this.add(box));
  }

  /** @param {Box} box */
  add(box) {
    for (const cell of cellsOf(box)) addTo(this.#cells, cell, box);
  }

  /** At least the boxes that touch this one. */
  near(/** @type {Box} */ box) {
    return cellsOf(box).flatMap((cell) => this.#cells.get(cell) ?? []);
  }

  /** The boxes that a line crosses, from its start on. */
  crossedBy(/** @type {Point} */ a, /** @type {Point} */ b) {
    const pieces = Math.ceil(distance(a, b) / CELL_SIZE);
    /** @type {Set<Box>} */
    const found = new Set();
    for (let piece = 0; piece < pieces; piece++) {
      const size = { width: Math.abs(b.x - a.x) / pieces, height: Math.abs(b.y - a.y) / pieces };
      for (const box of this.near({ ...between(a, b, (piece + 0.5) / pieces), ...size })) {
        if (crosses(a, b, box)) found.add(box);
      }
    }
    return [...found];
  }
}

/** @param {Box} box */
function cellsOf({ x, y, width, height }) {
  const cells = [];
  for (let column = Math.floor((x - width / 2) / CELL_SIZE); column * CELL_SIZE <= x + width / 2; column++) {
    for (let row = Math.floor((y - height / 2) / CELL_SIZE); row * CELL_SIZE <= y + height / 2; row++) {
      cells.push(column * 65521 + row);
    }
  }
  return cells;
}
