// Sentences about the model, with links to the parts and steps that they speak of.

import { linkTo } from "./address.js";
import { picturesOf } from "./data.js";
import { html } from "./dom.js";

/** @import { Sentence } from "./data.js" */

/** Guards in their brackets and names in their backquotes are set as code. */
export function words(/** @type {string} */ text) {
  return text.split(/(`[^`]+`|(?<!\w)\[[^\]]+\])/).map((piece, at) => {
    if (at % 2 === 0) return piece.replaceAll(" -> ", " → ");
    return html("code", {}, piece.startsWith("`") ? piece.slice(1, -1) : piece);
  });
}

/** The file and line, which leads to the part in its diagram. */
export function placeOf(/** @type {Sentence} */ { place, key }) {
  if (!place) return undefined;
  if (picturesOf([key]).length === 0) return html("span", { class: "place" }, place);
  return html("a", { class: "place", href: linkTo({ view: "diagrams", part: key }) }, place);
}

/**
 * @param {Sentence[]} sentences
 * @param {(sentence: Sentence) => (Node | false | undefined)[]} before What stands before each.
 */
export function sentenceList(sentences = [], before = () => []) {
  const items = sentences.map((sentence) =>
    html(
      "li",
      { class: sentence.is_detail && "detail" },
      before(sentence),
      words(sentence.text),
      " ",
      placeOf(sentence),
    ),
  );
  return html("ul", { class: "sentences" }, items);
}

/** A, B, … Z, AA, AB. Numbers are taken: messages and the steps of use cases have them. @returns {string} */
export function letterFor(/** @type {number} */ position) {
  return (position >= 26 ? letterFor(Math.floor(position / 26) - 1) : "") + String.fromCharCode(65 + (position % 26));
}
