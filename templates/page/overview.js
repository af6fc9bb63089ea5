// The views of the whole model: all its diagrams, and all that was checked and assumed.

import { linkTo } from "./address.js";
import { allPictures, file, looksAt, picturesOf } from "./data.js";
import { button, counted, html } from "./dom.js";
import { Figure, legend } from "./figure.js";
import { letterFor, sentenceList, words } from "./sentences.js";

/** @type {Record<string, string>} */
const CHIPS = { violated: "fault", none: "fault", unknown: "unknown", advice: "advice" };

/**
 * Gives the view, and the figure with the part that was asked for.
 * @param {number} [part]
 */
export function diagramsView(part, isForPrint = false) {
  const looks = looksAt();
  if (part !== undefined) looks.set(part, "marked");
  const figures = new Map(allPictures.map((picture) => [picture, new Figure(picture, isForPrint)]));
  for (const figure of figures.values()) {
    figure.paint(looks);
    figure.reveal(part === undefined ? [] : [part]);
  }
  const element = html(
    "div",
    { class: "overview example" },
    html("h2", { tabindex: -1 }, "Diagrams"),
    legend(looks.values()),
    html(
      "div",
      { class: "gallery" },
      [...figures.values()].map((figure) => figure.element),
    ),
    file.unreached.length > 0 && [html("h2", {}, "Never reached"), unreachedList(figures)],
  );
  return { element, pointedAt: figures.get(picturesOf([part])[0])?.element };
}

/** Each has a letter in the list and in its picture, and each of the two leads to the other. */
function unreachedList(/** @type {Map<number, Figure>} */ figures) {
  let count = 0;
  return sentenceList(file.unreached, ({ key }) => {
    const figure = figures.get(picturesOf([key])[0]);
    if (key === undefined || !figure) return [];
    const letter = letterFor(count++);
    const show = () => {
      figure.reveal([key]);
      figure.element.scrollIntoView({ block: "nearest" });
      inPicture.focus();
    };
    const inList = button(letter, show, { class: "letter quiet", "aria-label": `${letter}: show it in the picture` });
    const inPicture = button(letter, () => inList.focus(), {
      class: "letter quiet",
      "aria-label": `${letter}: show it in the list`,
    });
    figure.addBadge(key, inPicture);
    return [inList];
  });
}

export function checksView() {
  const verdicts = file.verdicts.map(({ property, meaning, verdict, checker, details }) => {
    const finding = file.findings.findIndex((one) => one.property === property);
    const name = html("code", {}, property);
    return html(
      "li",
      {},
      html("span", { class: `chip verdict ${CHIPS[verdict] ?? "good"}` }, verdict),
      html(
        "div",
        {},
        html(
          "p",
          {},
          meaning,
          " ",
          finding < 0 ? name : html("a", { href: linkTo({ view: "findings", finding }) }, name),
        ),
        html(
          "small",
          {},
          checker === "builtin" ? "Checked by umlcheck itself. " : `Checked with ${checker}. `,
          verdict === "found" && details[0],
        ),
      ),
    );
  });
  const assumptions = file.assumptions.map((text) => html("li", {}, words(text)));
  return html(
    "div",
    { class: "checks" },
    html("h2", { tabindex: -1 }, "What was checked"),
    verdicts.length > 0 ? html("ul", { class: "verdicts" }, verdicts) : html("p", {}, "This page only shows runs."),
    assumptions.length > 0 && [html("h2", {}, "What was assumed or left out"), html("ul", {}, assumptions)],
  );
}

/** The whole answer in one line. */
export function summary() {
  /** @type {(severity: string) => number} */
  const count = (severity) => file.findings.filter((finding) => finding.severity === severity).length;
  const held = new Set(file.verdicts.filter(({ verdict }) => verdict === "holds").map(({ property }) => property));
  /** @type {[count: number, chip: string, one: string, many: string][]} */
  const parts = [
    [count("fault"), "fault", "fault", "faults"],
    [count("unknown"), "unknown", "check without an answer", "checks without an answer"],
    [count("advice"), "advice", "piece of advice", "pieces of advice"],
    [count("example"), "example", "example run", "example runs"],
    [held.size, "good", "check holds", "checks hold"],
  ];
  const chips = parts
    .filter(([number]) => number > 0)
    .map(([number, chip, one, many]) => html("span", { class: `chip ${chip}` }, counted(number, one, many)));
  const assumed = html(
    "a",
    { href: linkTo({ view: "checks" }) },
    counted(file.assumptions.length, "assumption or warning", "assumptions and warnings"),
  );
  return file.assumptions.length > 0 ? [...chips, assumed] : chips;
}
