// Draws a layout as SVG. Each part is a group with its key, whose look the style sheet takes from `data-look`.

import { addTo, definitions, svg } from "./dom.js";
import { between, distance } from "./geometry.js";
import { PADDING, TITLE_PADDING } from "./layout.js";
import { LINE_HEIGHT } from "./text.js";

/**
 * @import { Box, Point } from "./geometry.js"
 * @import { Arrow, Layout, Shape } from "./layout.js"
 * @typedef {{ picture: Element, parts: Map<number, Element[]>, boxes: Map<number, Box> }} Drawn
 */

const BEND_RADIUS = 14;
const BASELINE = 11.5;

/** @type {(layout: Layout, title: string) => Drawn} */
export function drawLayout({ extent, shapes, arrows }, title) {
  const viewBox = [extent.x - extent.width / 2, extent.y - extent.height / 2, extent.width, extent.height].join(" ");
  /** @type {Drawn} */
  const drawn = {
    picture: svg("svg", { viewBox, role: "img", "aria-label": title }),
    parts: new Map(),
    boxes: new Map(),
  };
  /** @type {(key: number | undefined, kind: string, box: Box, children: (Element | false)[]) => void} */
  const add = (key, kind, box, children) => {
    const group = svg("g", { class: kind, "data-key": key }, children);
    drawn.picture.append(group);
    if (key === undefined) return;
    addTo(drawn.parts, key, group);
    drawn.boxes.set(key, box);
  };
  for (const shape of shapes) {
    const { vertex, box, title, entries, children, isFolded } = shape;
    add(vertex.key, `node ${vertex.shape}${children.length > 0 && !isFolded ? " composite" : ""}`, box, outline(shape));
    const left = box.x - box.width / 2 + PADDING;
    let top = box.y - box.height / 2 + title.height + 2.3 * TITLE_PADDING;
    for (const { key, lines, width, height } of entries) {
      const own = { x: left + width / 2, y: top + height / 2, width: width + 6, height };
      add(key, "entry", own, [key !== undefined && rectangle(own, 3), textLines(lines, left, top)]);
      top += height;
    }
  }
  for (const arrow of arrows) add(arrow.edge.key, "edge", arrow.label, line(arrow));
  // Labels come last, so that no line runs over one.
  for (const { edge, label, lines } of arrows.filter((arrow) => arrow.lines.length > 0)) {
    add(edge.key, "label", label, [rectangle(label, 3), textLines(lines, label.x, label.y - label.height / 2 + 1)]);
  }
  return drawn;
}

/** @type {(box: Box, rx: number, kind?: string) => Element} */
function rectangle({ x, y, width, height }, rx, kind) {
  return svg("rect", { class: kind, x: x - width / 2, y: y - height / 2, width, height, rx });
}

/** @type {(lines: string[], x: number, top: number, kind?: string) => Element} */
function textLines(lines, x, top, kind) {
  if (lines.length === 1) return svg("text", { class: kind, x, y: top + BASELINE }, lines[0]);
  const spans = lines.map((text, at) => svg("tspan", { x, y: top + BASELINE + at * LINE_HEIGHT }, `${text} `));
  return svg("text", { class: kind }, spans);
}

/** @type {(shape: Shape) => (Element | false)[]} */
function outline({ vertex, box, title, entries, children, isFolded }) {
  const { x, y, width, height } = box;
  const [left, top, radius] = [x - width / 2, y - height / 2, width / 2];
  /** @type {(kind: string, r: number) => Element} */
  const circle = (kind, r) => svg("circle", { class: kind, cx: x, cy: y, r });
  const tip = svg("title", {}, vertex.name);
  switch (vertex.shape) {
    case "initial":
      return [tip, circle("body solid", radius)];
    case "final":
      return [tip, circle("body", radius), circle("solid", radius - 4)];
    case "bar":
      return [tip, rectangle(box, 1, "body solid")];
    case "point":
      return [tip, circle("body", radius), textLines(title.lines, x, y - LINE_HEIGHT / 2, "name")];
    case "choice":
      return [
        tip,
        svg("path", { class: "body", d: `M${x} ${top}L${x + radius} ${y}L${x} ${y + radius}L${left} ${y}z` }),
      ];
  }
  const isComposite = children.length > 0 && !isFolded;
  const isBare = entries.length === 0 && !isComposite;
  const rule = top + title.height + 1.8 * TITLE_PADDING;
  const titleTop = isBare ? y - title.height / 2 : top + TITLE_PADDING;
  return [
    rectangle(box, vertex.shape === "state" ? 9 : 0, "body"),
    textLines(title.lines, isComposite ? left + PADDING : x, titleTop, "name"),
    entries.length > 0 && svg("path", { class: "rule", d: `M${left} ${rule}h${width}` }),
  ];
}

/** The line, with its bends rounded off, and its head. */
function line(/** @type {Arrow} */ arrow) {
  const points = arrow.points.filter((point, at, all) => at === 0 || distance(point, all[at - 1]) > 0.5);
  /** @type {(point: Point) => string} */
  const at = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  /** @type {(bend: Point, other: Point) => string} */
  const near = (bend, other) => at(between(bend, other, Math.min(0.5, BEND_RADIUS / distance(bend, other))));
  const bends = points.slice(1, -1).map((bend, before) => {
    return `L${near(bend, points[before])}Q${at(bend)} ${near(bend, points[before + 2])}`;
  });
  return [svg("path", { d: `M${at(points[0])}${bends.join("")}L${at(points[points.length - 1])}` })];
}

/** One arrowhead for each colour that a line can have. */
for (const look of ["plain", "now", "fault", "advice"]) {
  const size = { markerWidth: 11, markerHeight: 11, markerUnits: "userSpaceOnUse", viewBox: "0 0 10 10" };
  const head = svg("path", { d: "M0 1L10 5L0 9z" });
  definitions.append(svg("marker", { id: `head-${look}`, refX: 9, refY: 5, orient: "auto", ...size }, head));
}
