// The first view: each finding as a sentence, its explanation, and the pictures in which the places are marked.
// A letter stands beside each sentence and on the part that it speaks of, and each of the two leads to the other.

import { linkTo } from "./address.js";
import { allPictures, file, keysOf, looksAt, picturesOf } from "./data.js";
import { button, counted, html } from "./dom.js";
import { Figure, legend } from "./figure.js";
import { letterFor, placeOf, sentenceList, words } from "./sentences.js";

/** @import { Finding, Sentence } from "./data.js" */

/** More are a click away. */
const [FINDINGS_AT_ONCE, PICTURES_AT_ONCE] = [20, 4];
/** A longer explanation would push the link to its run off the screen. */
const MAX_SENTENCES_ABOVE_LINKS = 8;

class FindingCard {
  element;
  #finding;
  #looks;
  #isForPrint;
  /** The parts that sentences speak of. Their order gives their letters. */
  #keys;
  /** For each part, the letter beside its first sentence and that in its picture. @type {Map<number, HTMLElement>[]} */
  #letters = [new Map(), new Map()];
  /** @type {Map<number, Figure>} */
  #figures = new Map();
  #gallery = html("div", { class: "gallery" });

  /** @param {number} position @param {boolean} isForPrint */
  constructor(position, isForPrint) {
    const finding = (this.#finding = file.findings[position]);
    this.#isForPrint = isForPrint;
    this.#keys = [...new Set(keysOf(finding.sentences))].filter((key) => picturesOf([key]).length > 0);
    this.#looks = looksOf(finding);
    const [headline = { text: finding.title }, ...others] = finding.sentences;
    const own = linkTo({ view: "findings", finding: position });
    const body = [sentenceList(others, (sentence) => this.#before(sentence)), runLinks(finding)];
    const text = html(
      "div",
      { class: "explanation" },
      html("p", {}, html("a", { class: `chip ${finding.severity}`, href: own }, finding.title)),
      html("h2", { tabindex: -1 }, this.#before(headline), words(headline.text), " ", placeOf(headline)),
      others.length > MAX_SENTENCES_ABOVE_LINKS ? body.reverse() : body,
      finding.property && html("p", { class: "check" }, checkOf(finding)),
    );
    this.element = html("article", { class: `finding ${finding.severity}` }, text, this.#pictures());
  }

  /** @param {Sentence} sentence */
  #before({ key, step }) {
    const run = this.#finding.scenario ?? undefined;
    const link =
      step !== undefined && html("a", { class: "when", href: linkTo({ view: "run", run, step }) }, `Step ${step}`);
    return [key !== undefined && this.#keys.includes(key) && this.#letter(key, 0), link];
  }

  /** @type {(key: number, side: number) => HTMLElement} */
  #letter(key, side) {
    const letter = letterFor(this.#keys.indexOf(key));
    const goToOther = () => {
      if (side === 0) this.#figure(picturesOf([key])[0]).reveal([key]);
      const other = this.#letters[1 - side].get(key);
      // A large diagram is not drawn before it is in view.
      const target = other?.isConnected ? other : this.#figure(picturesOf([key])[0]).element;
      this.element.querySelector(".pointed")?.classList.remove("pointed");
      other?.classList.add("pointed");
      other?.focus({ preventScroll: true });
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    const label = `${letter}: show it in the ${side === 0 ? "picture" : "text"}`;
    const element = button(letter, goToOther, { class: "letter", "aria-label": label, title: label });
    if (!this.#letters[side].has(key)) this.#letters[side].set(key, element);
    return element;
  }

  #pictures() {
    const { marks, scenario } = this.#finding;
    const pictures = picturesOf([...this.#keys, ...marks.map((mark) => mark.key)]);
    if (pictures.length === 0 && scenario !== null) {
      pictures.push(...picturesOf(file.scenarios[scenario].steps.flatMap((step) => step.active).reverse()));
      if (pictures.length === 0) pictures.push(...allPictures);
    }
    if (pictures.length === 0) return undefined;
    const later = this.#isForPrint ? [] : pictures.splice(PICTURES_AT_ONCE);
    pictures.forEach((picture) => this.#figure(picture));
    const more = button(`Show ${counted(later.length, "more diagram")}`, () => {
      const [first] = later.map((picture) => this.#figure(picture));
      first.element.querySelector("button")?.focus();
      more.remove();
    });
    const seen = [...this.#looks].filter(([key]) => this.#figures.has(picturesOf([key])[0]));
    return html(
      "div",
      { class: "pictures" },
      this.#gallery,
      legend(seen.map(([, look]) => look)),
      later.length > 0 && more,
    );
  }

  /** @param {number} picture */
  #figure(picture) {
    let figure = this.#figures.get(picture);
    if (figure) return figure;
    figure = new Figure(picture, this.#isForPrint);
    this.#figures.set(picture, figure);
    this.#gallery.append(figure.element);
    figure.paint(this.#looks);
    for (const mark of this.#finding.marks) figure.annotate(mark);
    for (const key of this.#keys) {
      if (picturesOf([key])[0] === picture) figure.addBadge(key, this.#letter(key, 1));
    }
    const current = [...this.#looks].filter(([, look]) => look === "current").map(([key]) => key);
    figure.reveal([...this.#keys, ...this.#finding.marks.map((mark) => mark.key), ...current.reverse()]);
    return figure;
  }
}

/** The end of its run, and over that its own marks. */
function looksOf(/** @type {Finding} */ { scenario, counterpart, marks, sentences }) {
  const looks = looksAt(scenario === null ? [] : file.scenarios[scenario].steps);
  // The run of another version has pictures of its own.
  const elsewhere = counterpart === undefined ? [] : [...looksAt(file.scenarios[counterpart].steps)];
  const own = picturesOf([...looks.keys()]);
  elsewhere.forEach(([key, look]) => own.includes(picturesOf([key])[0]) || looks.set(key, look));
  for (const key of [...marks.map((mark) => mark.key), ...keysOf(sentences)]) looks.set(key, "related");
  const main = keysOf(sentences.filter((sentence) => !sentence.is_detail && sentence.step === undefined));
  for (const key of [...keysOf(sentences).slice(0, 1), ...main]) looks.set(key, "marked");
  return looks;
}

/** @param {Finding} finding */
function checkOf({ property, meaning }) {
  return ["The check: ", meaning, meaning !== property && " ", meaning !== property && html("code", {}, property)];
}

/** @param {Finding} finding */
function runLinks({ scenario: run, severity, counterpart }) {
  if (run === null) return undefined;
  const length = counted(file.scenarios[run].steps.length - 1, "step");
  const text = severity === "example" ? `Play this run: ${length}` : `How it gets there: ${length}`;
  return html(
    "p",
    { class: "actions" },
    html("a", { class: "action", href: linkTo({ view: "run", run }) }, text),
    counterpart !== undefined &&
      html("a", { href: linkTo({ view: "compare", run, other: counterpart }) }, "Both runs side by side"),
  );
}

/** Where nothing was found, the page says what was looked for. */
function nothingFound() {
  const checks = file.verdicts.map(({ meaning }) => ({ text: meaning }));
  return html(
    "article",
    { class: "finding example" },
    html(
      "div",
      { class: "explanation" },
      html(
        "h2",
        { tabindex: -1 },
        checks.length > 0 ? "Nothing was found. All of this holds:" : "There is nothing to show.",
      ),
      sentenceList(checks),
      html("p", { class: "actions" }, html("a", { href: linkTo({ view: "diagrams" }) }, "See the diagrams")),
    ),
  );
}

/** @param {number} wanted The position of a finding that must be among those shown. */
export function findingsView(wanted = 0, isForPrint = false) {
  const list = html("div", { class: "findings" }, file.findings.length === 0 && nothingFound());
  const more = button("", () => {
    const first = list.children.length;
    extend(first + FINDINGS_AT_ONCE);
    list.children[first].querySelector("h2")?.focus();
  });
  const extend = (/** @type {number} */ count) => {
    for (let at = list.children.length; at < Math.min(count, file.findings.length); at++) {
      list.append(new FindingCard(at, isForPrint).element);
    }
    more.hidden = count >= file.findings.length;
    more.textContent = `Show more findings: ${file.findings.length - count} left`;
  };
  extend(isForPrint ? Infinity : Math.max(FINDINGS_AT_ONCE, wanted + 1));
  return html("div", {}, list, more);
}
