// Measures and wraps the text of state diagrams. SVG does neither.

import { largest } from "./geometry.js";

/** @typedef {{ lines: string[], width: number, height: number }} TextBlock */

export const LINE_HEIGHT = 15;
/** Short text wraps at the first width, and long text at up to the second. */
const [NARROW_TEXT, WIDE_TEXT] = [150, 340];

/** @param {string} font As in figures.css. */
function measurer(font) {
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  context.font = font;
  return (/** @type {string} */ text) => context.measureText(text).width;
}

export const plainWidth = measurer("12px system-ui, sans-serif");
export const boldWidth = measurer("600 13px system-ui, sans-serif");

/** Nothing is ever left out: a word that is too long for a line is broken. */
export function wrapped(/** @type {string} */ text, widthOf = plainWidth, narrowest = NARROW_TEXT) {
  const whole = widthOf(text);
  const limit = Math.min(WIDE_TEXT, Math.max(narrowest, Math.sqrt(whole * 70)));
  if (whole <= limit) return { lines: text ? [text] : [], width: whole, height: text ? LINE_HEIGHT : 0 };
  const lines = [];
  // A guard and an effect each begin a line.
  for (const part of text.split(/ (?=\[|\/ )/)) {
    const words = part.split(/(?<=[\s,;(])(?!\))/).flatMap((word) => (widthOf(word) > WIDE_TEXT ? [...word] : word));
    let line = "";
    for (const word of words) {
      if (line.length > 2 && widthOf(line + word.trimEnd()) > limit) {
        lines.push(line.trimEnd());
        line = "";
      }
      line += word;
    }
    lines.push(line);
  }
  return { lines, width: largest(lines.map(widthOf)), height: lines.length * LINE_HEIGHT };
}
