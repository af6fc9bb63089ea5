// Lays a graph out, one level of nesting at a time from the inside out.
//
// An arrow belongs to the innermost level that holds both its ends, and its label is placed there. When all has its place,
// the arrows are routed. Some transitions are written in their state and not drawn: loops, those between a state and its
// own inside, and in a very large level those that would run a long way.

import { drawnBox, drawnBoxes, placeAsDrawn, placeLabels } from "./authored.js";
import { addTo } from "./dom.js";
import { BoxIndex, around, boxAt, distance, largest } from "./geometry.js";
import { placeInLayers, ranked } from "./layered.js";
import { route } from "./routes.js";
import { boldWidth, plainWidth, wrapped } from "./text.js";

/**
 * @import { Edge, Graph, Vertex } from "./data.js"
 * @import { Box, Point } from "./geometry.js"
 * @import { TextBlock } from "./text.js"
 *
 * @typedef {object} Shape
 * @property {Vertex} vertex
 * @property {Shape | undefined} parent
 * @property {Shape[]} children
 * @property {boolean} isFolded
 * @property {Box} box Measured from its parent's centre, until all is placed.
 * @property {TextBlock} title
 * @property {(TextBlock & { key?: number })[]} entries Its behaviours, and the transitions that are written in it.
 *
 * @typedef {object} Arrow
 * @property {Edge} edge
 * @property {Shape[]} ends
 * @property {Shape[]} outer The shapes of the arrow's level that are or hold its ends.
 * @property {Box} label
 * @property {string[]} lines
 * @property {Point[]} points
 *
 * @typedef {object} Layout
 * @property {Box} extent
 * @property {Shape[]} shapes Those that are shown, each after its parent.
 * @property {Arrow[]} arrows
 * @property {Map<number, number>} hidden For each part in a folded state, that state's key.
 */

export const PADDING = 12;
export const TITLE_PADDING = 7;
const ENTRY_WIDTH = 220;
/** In a level with more arrows than this, none is drawn that spans more ranks or pixels than these. */
const [MAX_ARROWS_OF_ANY_LENGTH, MAX_RANKS_SPANNED, MAX_PIXELS_SPANNED] = [150, 4, 900];
/** @type {Record<string, number[]>} */
const FIXED_SIZES = { initial: [16, 16], final: [22, 22], choice: [24, 24], point: [24, 24], bar: [56, 7] };

/** @type {(graph: Graph, folded: Set<number>) => Layout} */
export function layOut(graph, folded) {
  const { shapes, shownAs, hidden } = shapesOf(graph, folded);
  /** @type {Map<Shape | undefined, Arrow[]>} */
  const levels = new Map();
  for (const edge of graph.edges) {
    const ends = [shownAs[edge.from], shownAs[edge.to]];
    const isOwnLoop = edge.from === edge.to && !hidden.has(graph.nodes[edge.from].key);
    if (ends[0] === ends[1] && !isOwnLoop) {
      hidden.set(edge.key, ends[0].vertex.key);
      continue;
    }
    const [fromChain, toChain] = ends.map(ancestry);
    const depth = fromChain.findIndex((shape, at) => shape !== toChain[at]);
    const areApart = depth >= 0 && depth < toChain.length;
    if (!areApart && ends.some(isState)) {
      writeInState(edge, ends);
      continue;
    }
    const { lines, width, height } = wrapped(edge.label);
    const label = { x: 0, y: 0, width: width && width + 6, height: height && height + 2 };
    const outer = areApart ? [fromChain[depth], toChain[depth]] : ends;
    addTo(levels, outer[0].parent, { edge, ends, outer, label, lines, points: [] });
  }
  // All is decided before anything is measured, since what is written in a state makes it larger.
  const owners = [undefined, ...shapes];
  const tops = shapes.filter((shape) => !shape.parent);
  const plans = owners.map((owner) => planOf(owner ? shownChildren(owner) : tops, levels.get(owner) ?? []));
  for (let at = owners.length - 1; at >= 0; at--) {
    const [owner, plan] = [owners[at], plans[at]];
    const inside = arrange(plan);
    if (owner) enclose(owner, plan, inside);
  }
  owners.forEach((owner, at) => owner && moveBy(plans[at], owner.box));
  const arrows = plans.flatMap((plan) => plan.arrows);
  const states = new BoxIndex(shapes.map((shape) => shape.box));
  const headings = shapes.filter((shape) => shownChildren(shape).length > 0).map(headingOf);
  const texts = new BoxIndex([...arrows.map((arrow) => arrow.label), ...headings].filter((box) => box.width > 0));
  arrows.forEach((arrow) => (arrow.points = route(arrow, states, texts)));
  const { x, y, width, height } = extentOf({ shapes: tops, arrows });
  return { extent: { x, y, width: width + 4 * PADDING, height: height + 3 * PADDING }, shapes, arrows, hidden };
}

/** @type {(shape: Shape) => boolean} */
const isState = (shape) => shape.vertex.shape === "state";
/** @type {(shape: Shape) => Shape[]} */
const shownChildren = (shape) => (shape.isFolded ? [] : shape.children);
/** Outermost first. @type {(shape: Shape) => Shape[]} */
const ancestry = (shape) => (shape.parent ? [...ancestry(shape.parent), shape] : [shape]);

/** @param {Graph} graph @param {Set<number>} folded */
function shapesOf(graph, folded) {
  const [all, shownAs] = /** @type {Shape[][]} */ ([[], []]);
  /** @type {Map<number, number>} */
  const hidden = new Map();
  for (const vertex of graph.nodes) {
    const parent = vertex.parent === null ? undefined : all[vertex.parent];
    const title = wrapped(vertex.label, boldWidth, ENTRY_WIDTH);
    const entries = (vertex.behaviours ?? []).map((text) => wrapped(text, plainWidth, ENTRY_WIDTH));
    const box = boxAt({ x: 0, y: 0 });
    const shape = { vertex, parent, children: [], isFolded: folded.has(vertex.key), box, title, entries };
    const outer = vertex.parent === null ? undefined : shownAs[vertex.parent];
    if (outer?.isFolded) hidden.set(vertex.key, outer.vertex.key);
    parent?.children.push(shape);
    all.push(shape);
    shownAs.push(outer?.isFolded ? outer : shape);
  }
  return { shapes: all.filter((shape) => !hidden.has(shape.vertex.key)), shownAs, hidden };
}

/** @type {(edge: Edge, ends: Shape[]) => void} */
function writeInState({ key, label, is_internal }, [from, to]) {
  const nameOf = (/** @type {Shape} */ { vertex }) => vertex.name ?? vertex.label;
  let text = `${label} → ${nameOf(to)}`.trim();
  if (from === to) text = is_internal ? label : `↻ ${label}`;
  else if (!isState(from)) text = `${nameOf(from)} ${text}`;
  (isState(from) ? from : to).entries.push({ ...wrapped(text, plainWidth, ENTRY_WIDTH), key });
}

/** @typedef {{ shapes: Shape[], arrows: Arrow[], drawn?: Map<Shape, Box>, ranks?: Map<Shape, number> }} Plan */

/** @type {(shapes: Shape[], all: Arrow[]) => Plan} */
function planOf(shapes, all) {
  if (shapes.length === 0) return { shapes, arrows: all };
  const drawn = drawnBoxes(shapes, all);
  const ranks = drawn ? undefined : ranked(shapes, all);
  const isLong = (/** @type {Arrow} */ { outer }) => {
    const [from, to] = outer.map((shape) => drawn?.get(shape) ?? { x: 0, y: ranks?.get(shape) ?? 0 });
    return distance(from, to) > (drawn ? MAX_PIXELS_SPANNED : MAX_RANKS_SPANNED);
  };
  const arrows = [];
  for (const arrow of all) {
    const isWritten = all.length > MAX_ARROWS_OF_ANY_LENGTH && isState(arrow.ends[0]) && isLong(arrow);
    if (isWritten) writeInState(arrow.edge, arrow.ends);
    else arrows.push(arrow);
  }
  return { shapes, arrows, drawn, ranks };
}

/** Places one level, and gives the box around it. */
function arrange(/** @type {Plan} */ plan) {
  const { shapes, arrows, drawn, ranks } = plan;
  const inRows = ranks ? arrows.filter(({ outer }) => outer[0] !== outer[1]) : [];
  if (drawn) placeAsDrawn(drawn, arrows);
  if (ranks) placeInLayers(ranks, inRows);
  const level = shapes[0]?.parent;
  /** @type {(shape: Shape) => Box} */
  const boxOf = ({ box, parent }) => {
    const outer = parent && parent !== level ? boxOf(parent) : { x: 0, y: 0 };
    return { ...box, x: box.x + outer.x, y: box.y + outer.y };
  };
  const unplaced = arrows.filter((arrow) => arrow.points.length === 0);
  if (unplaced.length > 0) {
    placeLabels(unplaced, [...shapes.map((shape) => shape.box), ...inRows.map((arrow) => arrow.label)], boxOf);
  }
  return extentOf(plan);
}

/** @param {Plan} plan */
function extentOf({ shapes, arrows }) {
  const ofArrows = arrows.flatMap(({ label, points }) => [label, ...points.map(boxAt)]);
  return around([...shapes.map((shape) => shape.box), ...ofArrows]);
}

/** The box of a state's name and entries. */
export function headingOf(/** @type {Shape} */ { box, title, entries }) {
  const texts = [title, ...entries];
  const width = largest(texts.map((text) => text.width));
  const height = texts.reduce((sum, text) => sum + text.height, TITLE_PADDING * (entries.length > 0 ? 3 : 2));
  return { x: box.x - box.width / 2 + PADDING + width / 2, y: box.y - box.height / 2 + height / 2, width, height };
}

/** Gives a shape its size, and centres its inside below its heading. */
function enclose(/** @type {Shape} */ shape, /** @type {Plan} */ plan, /** @type {Box} */ inside) {
  const drawn = shape.vertex.bounds && drawnBox(shape);
  const fixed = FIXED_SIZES[shape.vertex.shape];
  if (fixed) {
    const isUpright = drawn && drawn.height > drawn.width;
    [shape.box.width, shape.box.height] = isUpright ? [fixed[1], fixed[0]] : fixed;
    return;
  }
  const heading = headingOf(shape);
  const margin = plan.shapes.length > 0 ? 2 * PADDING : 0;
  // Beside the name are a sign for the run, and a button that folds.
  const beside = shape.children.length > 0 ? 70 : 40;
  shape.box.width = Math.max(heading.width + 2 * PADDING, shape.title.width + beside, inside.width + margin * 1.5);
  shape.box.height = heading.height + inside.height + margin;
  if (drawn && shape.children.length === 0) {
    shape.box.width = Math.max(shape.box.width, Math.min(drawn.width, 160));
    shape.box.height = Math.max(shape.box.height, Math.min(drawn.height, 50));
  }
  moveBy(plan, { x: -inside.x, y: heading.height / 2 - inside.y });
}

/** @type {(plan: Plan, offset: Point) => void} */
function moveBy({ shapes, arrows }, { x, y }) {
  for (const point of [...shapes.map((shape) => shape.box), ...arrows.flatMap((one) => [one.label, ...one.points])]) {
    point.x += x;
    point.y += y;
  }
}
