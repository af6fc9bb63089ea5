// Two runs side by side, with the steps that they share in line, and the transitions that only one takes marked.

import { linkTo } from "./address.js";
import { file, picturesOf } from "./data.js";
import { choice, counted, html } from "./dom.js";
import { Figure } from "./figure.js";
import { sentenceList } from "./sentences.js";
import { runTitles } from "./steps.js";

/**
 * @import { Look, Step } from "./data.js"
 * @typedef {{ steps: (number | undefined)[], isShared: boolean }} Pair
 */

/** Past this product of the two lengths, only a common beginning is put in line. */
const MAX_ALIGNMENT_CELLS = 4_000_000;
const [MAX_SHARED_IN_A_ROW, MAX_DIFFERENCES] = [4, 300];

/** Puts two lists in line by their longest common subsequence. */
function aligned(/** @type {string[]} */ left, /** @type {string[]} */ right) {
  const width = right.length + 1;
  const common = new Uint16Array(left.length * right.length <= MAX_ALIGNMENT_CELLS ? (left.length + 1) * width : 0);
  for (let i = left.length - 1; i >= 0 && common.length > 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      const at = i * width + j;
      common[at] = left[i] === right[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  /** @type {Pair[]} */
  const pairs = [];
  for (let [i, j] = [0, 0]; i < left.length || j < right.length;) {
    const [at, isShared] = [i * width + j, left[i] === right[j]];
    const movesBoth = i < left.length && j < right.length && (isShared || common[at] === common[at + width + 1]);
    const movesLeft = j === right.length || (i < left.length && common[at + width] >= common[at + 1]);
    pairs.push({
      steps: [movesBoth || movesLeft ? i++ : undefined, movesBoth || !movesLeft ? j++ : undefined],
      isShared,
    });
  }
  return pairs;
}

/** @type {(runs: number[], pairs: Pair[]) => HTMLElement[]} */
function comparedRows(runs, pairs) {
  /** @type {(pair: Pair) => HTMLElement} */
  const row = ({ steps, isShared }) => {
    const cells = steps.map((step, side) => {
      if (step === undefined) return html("td");
      const link = html("a", { class: "when", href: linkTo({ view: "run", run: runs[side], step }) }, `Step ${step}`);
      return html(
        "td",
        {},
        link,
        !isShared && html("b", {}, "differs"),
        sentenceList(file.scenarios[runs[side]].steps[step].sentences),
      );
    });
    return html("tr", { class: isShared ? "shared" : "differs" }, cells);
  };
  /** @type {(text: string) => HTMLElement} */
  const gap = (text) => html("tr", { class: "gap" }, html("td", { colspan: 2 }, text));
  const rows = [];
  for (let at = 0; at < pairs.length; at++) {
    if (rows.length >= MAX_DIFFERENCES) return [...rows, gap("Play the runs to see the rest.")];
    let shared = 0;
    while (pairs[at + shared]?.isShared) shared++;
    if (shared > MAX_SHARED_IN_A_ROW) {
      rows.push(gap(`${counted(shared - 1, "step")} alike`));
      at += shared - 1;
    }
    rows.push(row(pairs[at]));
  }
  return rows;
}

/** The pictures of one run, in which what the other run never takes is marked. */
function onlyIn(/** @type {Step[]} */ own, /** @type {Step[]} */ other) {
  const taken = (/** @type {Step[]} */ steps) => new Set(steps.flatMap((step) => [...step.fired, ...step.active]));
  const [keys, others] = [[...taken(own)], taken(other)];
  const differing = keys.filter((key) => !others.has(key));
  /** @type {Map<number, Look>} */
  const looks = new Map(keys.map((key) => [key, others.has(key) ? "visited" : "marked"]));
  return picturesOf(differing).map((picture) => {
    const figure = new Figure(picture);
    figure.paint(looks);
    figure.reveal(differing);
    return figure.element;
  });
}

/** @param {number[]} runs */
export function compareView(runs) {
  const [left, right] = runs.map((run) => file.scenarios[run].steps);
  const told = (/** @type {Step} */ step) => (step.sentences ?? []).map(({ text }) => text).join("\n");
  const pairs = aligned(left.map(told), right.map(told));
  const parting = pairs.findIndex((pair) => !pair.isShared);
  const choices = ["One run", "The other"].map((label, side) =>
    choice(label, runTitles, runs[side], (chosen) => {
      const [run, other] = side === 0 ? [chosen, runs[1]] : [runs[0], chosen];
      location.hash = linkTo({ view: "compare", run, other });
    }),
  );
  const heads = html(
    "tr",
    {},
    runs.map((run) => html("th", { scope: "col" }, runTitles[run])),
  );
  const sides = [onlyIn(left, right), onlyIn(right, left)].map((figures, side) =>
    html(
      "div",
      {},
      html("h3", {}, `Only in ${runTitles[runs[side]]}`),
      figures.length > 0
        ? html("div", { class: "gallery" }, figures)
        : html("p", {}, "It takes nothing that the other does not."),
    ),
  );
  return html(
    "div",
    { class: "compare example" },
    html("div", { class: "toolbar" }, choices),
    html("h2", { tabindex: -1 }, parting < 0 ? "These runs take the same steps" : `These runs part at step ${parting}`),
    html("table", {}, html("thead", {}, heads), html("tbody", {}, comparedRows(runs, pairs))),
    html("div", { class: "sides" }, sides),
  );
}
