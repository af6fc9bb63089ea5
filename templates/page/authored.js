// Places states where their author drew them.
//
// States may need more room here than in the author's tool, as they show all their text. So space is put in across the
// whole picture, as with a new row or column of a table. What was left of, above or in line with something stays so.

import { addTo } from "./dom.js";
import { BoxIndex, around, between, crosses, distance, overlap } from "./geometry.js";
import { portOf } from "./routes.js";

/**
 * @import { Box } from "./geometry.js"
 * @import { Arrow, Shape } from "./layout.js"
 */

const GAP_BETWEEN_DRAWN = 22;
const ROOM_FOR_ARROW_ENDS = 44;
/** Centres that are this near were meant to be in line. */
const ALIGNMENT_TOLERANCE = 6;
const MAX_LABEL_OFFSET = 900;
/** Keeping labels off other arrows takes the square of their number. */
const MAX_LINES_TO_AVOID = 200;
/** Beyond this a position is taken for a mistake in the file. */
const MAX_COORDINATE = 100_000;

/** @type {(shape: Shape) => Box | undefined} */
export function drawnBox({ vertex, children }) {
  if (!vertex.bounds) {
    const inner = children.flatMap((child) => drawnBox(child) ?? []);
    return inner.length > 0 ? around(inner) : undefined;
  }
  if (vertex.bounds.some((length) => Math.abs(length) > MAX_COORDINATE)) return undefined;
  const [left, top, ...size] = vertex.bounds;
  const [width, height] = size.map((length) => (length > 0 ? length : vertex.shape === "state" ? 50 : 20));
  return { x: left + width / 2, y: top + height / 2, width, height };
}

/**
 * Where each shape of one level was drawn. Nothing if a state was not, or if two lie on each other.
 * @type {(shapes: Shape[], arrows: Arrow[]) => Map<Shape, Box> | undefined}
 */
export function drawnBoxes(shapes, arrows) {
  /** @type {Map<Shape, Box>} */
  const boxes = new Map();
  for (const shape of shapes) {
    const box = drawnBox(shape);
    if (box) boxes.set(shape, box);
    else if (shape.vertex.shape === "state" || shape.vertex.shape === "region") return undefined;
  }
  if (boxes.size === 0) return undefined;
  // A pseudostate that nobody drew goes diagonally above a neighbour.
  shapes
    .filter((shape) => !boxes.has(shape))
    .forEach((shape, at) => {
      const neighbours = arrows.flatMap(({ outer }) => (outer.includes(shape) ? outer : []));
      const near = neighbours.map((other) => boxes.get(other)).find(Boolean) ?? around([...boxes.values()]);
      boxes.set(shape, {
        x: near.x - near.width / 2 - 20 * at,
        y: near.y - near.height / 2 - 40,
        width: 14,
        height: 14,
      });
    });
  const centres = new Set([...boxes.values()].map(({ x, y }) => `${x} ${y}`));
  return centres.size === boxes.size ? boxes : undefined;
}

/** @type {(drawn: Map<Shape, Box>, arrows: Arrow[]) => void} */
export function placeAsDrawn(drawn, arrows) {
  /** @type {Map<Shape, Arrow[]>} */
  const touching = new Map();
  arrows.forEach((arrow) => arrow.outer.forEach((shape) => addTo(touching, shape, arrow)));
  spread(drawn, touching, "x");
  spread(drawn, touching, "y");
}

/** @type {(drawn: Map<Shape, Box>, touching: Map<Shape, Arrow[]>, axis: "x" | "y") => void} */
function spread(drawn, touching, axis) {
  const size = axis === "x" ? "width" : "height";
  const sorted = [...drawn].sort(([, a], [, b]) => a[axis] - b[axis]);
  let [shift, lineStart] = [0, 0];
  sorted.forEach(([shape, box], at) => {
    const labels = new Map();
    for (const { outer, label } of touching.get(shape) ?? []) {
      const other = outer[outer[0] === shape ? 1 : 0];
      labels.set(other, Math.max(labels.get(other) ?? 0, label[size] + ROOM_FOR_ARROW_ENDS));
    }
    if (box[axis] - sorted[lineStart][1][axis] > ALIGNMENT_TOLERANCE) lineStart = at;
    for (let earlier = 0; earlier < at; earlier++) {
      const [other, otherBox] = sorted[earlier];
      if (separatingAxis(box, otherBox) !== axis) continue;
      const room = (shape.box[size] + other.box[size]) / 2 + (labels.get(other) ?? GAP_BETWEEN_DRAWN);
      shift = Math.max(shift, other.box[axis] + room - box[axis]);
      if (earlier >= lineStart) lineStart = at;
    }
    for (const [inLine] of sorted.slice(lineStart, at + 1)) inLine.box[axis] = box[axis] + shift;
  });
}

/** The axis along which two boxes are further apart. */
function separatingAxis(/** @type {Box} */ a, /** @type {Box} */ b) {
  const across = Math.abs(a.x - b.x) - (a.width + b.width) / 2;
  return across >= Math.abs(a.y - b.y) - (a.height + b.height) / 2 ? "x" : "y";
}

/**
 * Puts each label on the free spot nearest to the middle of its arrow, which then runs through it.
 * @type {(arrows: Arrow[], taken: Box[], boxOf: (shape: Shape) => Box) => void}
 */
export function placeLabels(arrows, taken, boxOf) {
  const index = new BoxIndex(taken);
  const lines = arrows.map((arrow) => {
    const [from, to] = arrow.outer.map((shape) => shape.box);
    const start = portOf(from, boxOf(arrow.ends[1]), boxOf(arrow.ends[0]));
    const end = portOf(to, start, boxOf(arrow.ends[1]));
    return { arrow, start, end, length: distance(start, end) };
  });
  const avoided = lines.length <= MAX_LINES_TO_AVOID ? lines : [];
  // Short arrows have the least choice.
  for (const line of lines.sort((a, b) => a.length - b.length)) {
    const { label } = line.arrow;
    const isFree = () => {
      const near = index.near({ ...label, width: label.width + 24, height: label.height + 24 });
      return near.every((box) => !overlap(box, label, 9));
    };
    const isOnOtherLine = () => avoided.some((other) => other !== line && crosses(other.start, other.end, label));
    const spots = spotsAlong(line.start, line.end);
    let firstFree;
    for (const { x, y, offset } of spots) {
      Object.assign(label, { x, y });
      if (firstFree && offset > firstFree.offset) break;
      if (!isFree()) continue;
      firstFree ??= { x, y, offset };
      if (isOnOtherLine()) continue;
      firstFree = { x, y, offset };
      break;
    }
    if (firstFree) Object.assign(label, { x: firstFree.x, y: firstFree.y });
    index.add(label);
    line.arrow.points = [{ x: label.x, y: label.y }];
  }
}

/** Spots on a line from its middle outwards, and then ever further beside it. */
function* spotsAlong(/** @type {{ x: number, y: number }} */ start, /** @type {{ x: number, y: number }} */ end) {
  const angle = Math.atan2(end.y - start.y, end.x - start.x);
  for (let offset = 0; offset <= MAX_LABEL_OFFSET; offset += 12) {
    for (const share of [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8]) {
      const { x, y } = between(start, end, share);
      for (const aside of offset === 0 ? [0] : [offset, -offset]) {
        yield { x: x + aside * Math.sin(angle), y: y - aside * Math.cos(angle), offset };
      }
    }
  }
}
