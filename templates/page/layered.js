// Places states that have no positions of their own in rows, by Sugiyama's method.
//
// States are ranked so that most arrows point down. Between two ranks is a row for labels, and an arrow has a cell in each
// row that it passes, so it keeps clear of all else. Rows are ordered for few crossings, and spaced for straight arrows.

import { around, clamp, largest } from "./geometry.js";

/**
 * @import { Box } from "./geometry.js"
 * @import { Arrow, Shape } from "./layout.js"
 * @typedef {{ box: Box, isState: boolean, above: Cell[], below: Cell[], order: number }} Cell
 */

const [GAP_BETWEEN_STATES, GAP_BESIDE_ARROWS] = [30, 14];
const [LEAST_ROW_GAP, MOST_ROW_GAP] = [15, 48];
/** Counting crossings takes the square of a row's length. */
const MAX_CELLS_TO_COUNT = 1500;
const SWEEPS = 12;
/** A level that is taller than this is turned on its side, if it then fits a screen of this shape better. */
const [MAX_UPRIGHT_HEIGHT, SCREEN_RATIO] = [560, 1.4];

/** @type {(shapes: Shape[], arrows: Arrow[]) => Map<Shape, number>} */
export function ranked(shapes, arrows) {
  const next = new Map(shapes.map((shape) => [shape, /** @type {Shape[]} */ ([])]));
  arrows.forEach(({ outer }) => next.get(outer[0])?.push(outer[1]));
  const entered = new Set(arrows.map(({ outer }) => outer[1]));
  const initial = shapes.filter((shape) => shape.vertex.shape === "initial");
  // Breadth first from the start. An arrow that runs against this order will point up.
  /** @type {Map<Shape, number>} */
  const order = new Map();
  for (const root of [...initial, ...shapes.filter((shape) => !entered.has(shape)), ...shapes]) {
    const queue = [root];
    for (const shape of queue) {
      if (order.has(shape)) continue;
      order.set(shape, order.size);
      next.get(shape)?.forEach((target) => queue.push(target));
    }
  }
  const ranks = new Map([...order.keys()].map((shape) => [shape, 0]));
  /** @type {(shape: Shape) => number} */
  const position = (shape) => order.get(shape) ?? 0;
  const pairs = arrows.map(({ outer }) => [...outer].sort((a, b) => position(a) - position(b)));
  for (const [upper, lower] of pairs.sort((a, b) => position(a[0]) - position(b[0]))) {
    if (upper !== lower) ranks.set(lower, Math.max(ranks.get(lower) ?? 0, (ranks.get(upper) ?? 0) + 1));
  }
  return ranks;
}

/**
 * Gives each shape and label its place, and each arrow the points that it passes.
 * @type {(ranks: Map<Shape, number>, arrows: Arrow[]) => void}
 */
export function placeInLayers(ranks, arrows) {
  const boxes = [...[...ranks.keys()].map((shape) => shape.box), ...arrows.map((arrow) => arrow.label)];
  const mirror = () => {
    boxes.forEach((box) => Object.assign(box, { x: box.y, y: box.x, width: box.height, height: box.width }));
    arrows.forEach((arrow) => (arrow.points = arrow.points.map(({ x, y }) => ({ x: y, y: x }))));
  };
  placeInRows(ranks, arrows);
  const upright = around(boxes);
  if (upright.height <= Math.max(MAX_UPRIGHT_HEIGHT, upright.width)) return;
  mirror();
  placeInRows(ranks, arrows);
  mirror();
  const turned = around(boxes);
  if (Math.max(turned.height, turned.width / SCREEN_RATIO) > 0.9 * upright.height) placeInRows(ranks, arrows);
}

/** @type {(ranks: Map<Shape, number>, arrows: Arrow[]) => void} */
function placeInRows(ranks, arrows) {
  /** @type {Cell[][]} */
  const rows = Array.from({ length: 2 * largest([...ranks.values()]) + 1 }, () => []);
  /** @type {(row: number, box: Box, isState: boolean) => Cell} */
  const addCell = (row, box, isState) => {
    box.x = 0;
    const cell = { box, isState, above: [], below: [], order: rows[row].length };
    rows[row].push(cell);
    return cell;
  };
  const cells = new Map([...ranks].map(([shape, rank]) => [shape, addCell(2 * rank, shape.box, true)]));
  const chains = arrows.map(({ outer, label }) => {
    const [start, end] = outer.map((shape) => 2 * (ranks.get(shape) ?? 0));
    const direction = Math.sign(end - start);
    /** @type {{ row: number, direction: number, cell: Cell }[]} */
    const chain = [];
    for (let row = start + direction; row !== end; row += direction) {
      const box = chain.length === 0 ? label : { x: 0, y: 0, width: 0, height: 0 };
      chain.push({ row, direction, cell: addCell(row, box, false) });
    }
    const all = [cells.get(outer[0]) ?? [], chain.map(({ cell }) => cell), cells.get(outer[1]) ?? []].flat();
    if (direction < 0) all.reverse();
    all.slice(1).forEach((lower, at) => {
      all[at].below.push(lower);
      lower.above.push(all[at]);
    });
    return chain;
  });
  orderRows(rows);
  spaceRows(rows);
  const heights = stackRows(rows);
  arrows.forEach((arrow, at) => {
    arrow.points = chains[at].flatMap(({ row, direction, cell: { box } }) =>
      [-direction, direction].map((side) => ({ x: box.x, y: box.y + (side * heights[row]) / 2 })),
    );
  });
}

/** @type {(numbers: number[], fallback: number) => number} */
const mean = (numbers, fallback) => (numbers.length ? numbers.reduce((a, b) => a + b) / numbers.length : fallback);

/** @param {Cell[][]} rows */
function orderRows(rows) {
  const canCount = rows.flat().length <= MAX_CELLS_TO_COUNT;
  let best = { crossings: Infinity, rows };
  for (let sweep = 0; sweep < (canCount ? SWEEPS : 3); sweep++) {
    const side = sweep % 2 === 0 ? "above" : "below";
    for (const row of side === "above" ? rows : [...rows].reverse()) {
      const pull = new Map(
        row.map((cell) => [
          cell,
          mean(
            cell[side].map((other) => other.order),
            NaN,
          ),
        ]),
      );
      // A cell with no neighbour on that side stays where it is.
      const moving = row.filter((cell) => cell[side].length > 0);
      moving.sort((a, b) => (pull.get(b) ?? 0) - (pull.get(a) ?? 0) || b.order - a.order);
      row.forEach((cell, at) => (row[at] = (cell[side].length > 0 && moving.pop()) || cell));
      row.forEach((cell, at) => (cell.order = at));
    }
    const crossings = canCount ? rows.reduce((sum, row) => sum + crossingsBelow(row), 0) : -sweep;
    if (crossings < best.crossings) best = { crossings, rows: rows.map((row) => [...row]) };
  }
  best.rows.forEach((row, at) => (rows[at] = row));
}

/** @param {Cell[]} row */
function crossingsBelow(row) {
  const ends = row.flatMap((cell) => cell.below.map((lower) => lower.order).sort((a, b) => a - b));
  return ends.reduce((sum, end, at) => sum + ends.slice(0, at).filter((earlier) => earlier > end).length, 0);
}

/** @param {Cell[][]} rows */
function spaceRows(rows) {
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const row of sweep % 2 === 0 ? rows : [...rows].reverse()) {
      const wishes = row.map(({ above, below, box, isState }) => {
        const side = sweep % 2 === 0 ? above : below;
        const neighbours = side.length === 0 || (isState && sweep >= SWEEPS / 2) ? [...above, ...below] : side;
        return mean(
          neighbours.map((cell) => cell.box.x),
          box.x,
        );
      });
      spaceRow(row, wishes);
    }
  }
}

/**
 * Puts each cell as near to its wish as the order allows. Cells that would overlap move as one block.
 * @type {(row: Cell[], wishes: number[]) => void}
 */
function spaceRow(row, wishes) {
  const offsets = [0];
  row.slice(1).forEach((cell, at) => {
    const gap = cell.isState && row[at].isState ? GAP_BETWEEN_STATES : GAP_BESIDE_ARROWS;
    offsets.push(offsets[at] + (row[at].box.width + cell.box.width) / 2 + gap);
  });
  /** @type {{ sum: number, count: number }[]} */
  const blocks = [];
  wishes.forEach((wish, at) => {
    const block = { sum: wish - offsets[at], count: 1 };
    for (let last = blocks.at(-1); last && last.sum / last.count > block.sum / block.count; last = blocks.at(-1)) {
      block.sum += last.sum;
      block.count += last.count;
      blocks.pop();
    }
    blocks.push(block);
  });
  const starts = blocks.flatMap(({ sum, count }) => Array(count).fill(sum / count));
  row.forEach((cell, at) => (cell.box.x = starts[at] + offsets[at]));
}

/** Gives the height of each row. Rows lie further apart where arrows run far sideways between them. */
function stackRows(/** @type {Cell[][]} */ rows) {
  let top = 0;
  return rows.map((row) => {
    const height = largest(row.map((cell) => cell.box.height));
    row.forEach((cell) => (cell.box.y = top + height / 2));
    const sideways = row.flatMap((cell) => cell.below.map((lower) => Math.abs(lower.box.x - cell.box.x)));
    top += height + clamp(largest(sideways) / 7, LEAST_ROW_GAP, MOST_ROW_GAP);
    return height;
  });
}
