// Leads each arrow from its source through its label to its target, around the states and labels in the way.
//
// A detour is the shortest path over the corners of the boxes that block the straight line. If it meets more boxes, those
// are added and the search starts again, so a large diagram costs no more than what lies near each arrow.

import { between, crosses, distance, overlap, boxAt, passage } from "./geometry.js";

/**
 * @import { Box, BoxIndex, Point } from "./geometry.js"
 * @import { Arrow, Shape } from "./layout.js"
 */

/** Arrows keep different distances from a corner, so that those which round the same one can be told apart. */
const CLEARANCES = [7, 10, 13, 16];
/** Past this many for one stretch of an arrow, the search gives up. */
const MAX_OBSTACLES = 32;

/**
 * Where a line towards a point leaves a box. Lines in different directions leave it at different places.
 * @param {Box} box
 * @param {Point} towards
 * @param {Box} origin The box that it starts in, if that lies inside.
 */
export function portOf(box, towards, origin = box) {
  /** @type {(away: number, size: number) => number} */
  const inset = (away, size) => {
    const reach = Math.max(size / 2 - 12, 0.01);
    return reach * Math.tanh(away / reach);
  };
  const x = origin.x + inset(towards.x - origin.x, origin.width);
  const y = origin.y + inset(towards.y - origin.y, origin.height);
  return between({ x, y }, towards, passage({ x, y }, towards, box)[1]);
}

/** @type {(shape: Shape, towards: Point) => Point} */
function endOn({ box, vertex }, towards) {
  if (["state", "region", "bar"].includes(vertex.shape)) return portOf(box, towards);
  const length =
    vertex.shape === "choice" ? Math.abs(towards.x - box.x) + Math.abs(towards.y - box.y) : distance(box, towards);
  return between(box, towards, box.width / 2 / (length || 1));
}

/**
 * All the points of an arrow. It keeps off states, and off text where it can.
 * @type {(arrow: Arrow, states: BoxIndex, texts: BoxIndex) => Point[]}
 */
export function route({ edge, ends, points, label }, states, texts) {
  const stops = [endOn(ends[0], points[0]), ...points, endOn(ends[1], points[points.length - 1])];
  const [path, clearance] = [[stops[0]], CLEARANCES[edge.key % CLEARANCES.length]];
  for (const [at, stop] of stops.slice(1).entries()) {
    // A box around either end cannot be avoided.
    const isAvoidable = (/** @type {Box} */ box) =>
      box !== label && [stops[at], stop].every((end) => !overlap(box, boxAt(end), -0.25));
    /** @type {(indexes: BoxIndex[]) => Point[] | undefined} */
    const avoiding = (indexes) =>
      detour(stops[at], stop, clearance, (a, b) =>
        indexes.flatMap((index) => index.crossedBy(a, b)).filter(isAvoidable),
      );
    path.push(...(avoiding([states, texts]) ?? avoiding([states]) ?? []), stop);
  }
  return path;
}

/**
 * The corners between two points.
 * @type {(start: Point, end: Point, clearance: number, blockers: (a: Point, b: Point) => Box[]) => Point[] | undefined}
 */
function detour(start, end, clearance, blockers) {
  /** @type {Set<Box>} */
  const known = new Set();
  /** @type {Point[] | undefined} */
  let path = [start, end];
  while (path) {
    const points = path;
    const met = points.slice(1).flatMap((point, at) => blockers(points[at], point));
    if (met.length === 0) return points.slice(1, -1);
    met.forEach((box) => known.add(box));
    path = known.size > MAX_OBSTACLES ? undefined : shortestPath(start, end, clearance, [...known]);
  }
  return undefined;
}

/**
 * A* over the corners of the boxes.
 * @type {(start: Point, end: Point, clearance: number, boxes: Box[]) => Point[] | undefined}
 */
function shortestPath(start, end, clearance, boxes) {
  const corners = boxes.flatMap(({ x, y, width, height }) =>
    [-1, 1].flatMap((right) =>
      [-1, 1].map((down) => ({ x: x + right * (width / 2 + clearance), y: y + down * (height / 2 + clearance) })),
    ),
  );
  const open = new Set(
    [end, ...corners].map((point) => ({ point, cost: Infinity, left: distance(point, end), path: [point] })),
  );
  let current = { point: start, cost: 0, left: 0, path: [start] };
  while (current.point !== end) {
    let best;
    for (const next of open) {
      const [from, cost] = [current.point, current.cost + distance(current.point, next.point)];
      if (cost < next.cost && !boxes.some((box) => crosses(from, next.point, box))) {
        Object.assign(next, { cost, path: [...current.path, next.point] });
      }
      if (!best || next.cost + next.left < best.cost + best.left) best = next;
    }
    if (!best || best.cost === Infinity) return undefined;
    open.delete(best);
    current = best;
  }
  return current.path;
}
