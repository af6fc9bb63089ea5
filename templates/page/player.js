// Plays one run: the step in words, the diagrams with the run's place marked, the messages so far, and the values.

import { linkTo, rewriteAddress } from "./address.js";
import { DRAWING, allPictures, file, looksAt, picturesOf } from "./data.js";
import { button, choice, html, pane, scrollWithin } from "./dom.js";
import { Figure, legend } from "./figure.js";
import { clamp } from "./geometry.js";
import { sentenceList } from "./sentences.js";
import { castOf, endingOf, runTitles, sequenceOf, stepLinks, valueRows } from "./steps.js";

const MILLISECONDS_PER_STEP = 900;
/** The list and the sequence diagram hold one page of steps, so a long run costs no more than a short one. */
const STEPS_PER_PAGE = 100;

export class Player {
  element;
  run;
  #scenario;
  #cast;
  #position = 0;
  #timer = 0;
  /** @type {Map<number, Figure>} */
  #figures;
  /** @type {{ first: number, links: HTMLElement[], groups: HTMLElement[], heads: HTMLElement } | undefined} */
  #page;
  #playButton = button("Play", () => this.#playOrPause(), { id: "play", title: "Space" });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Step" });
  #counter = html("h2", { id: "counter", tabindex: -1 });
  #caption = html("div", { id: "caption", "aria-live": "polite" });
  #list = html("nav", { class: "pane steps", "aria-label": "Steps" });
  #gallery = pane("gallery", "Diagrams");
  #messages = pane("messages", "The run as a sequence diagram");
  #values = pane("values", "Values");

  /** @param {number} run */
  constructor(run) {
    this.run = run;
    this.#scenario = file.scenarios[run];
    this.#cast = castOf(this.#scenario);
    this.#slider.max = String(this.#last);
    this.#slider.addEventListener("input", () => this.jump(this.#slider.valueAsNumber));
    // Those that do something come first.
    const { steps } = this.#scenario;
    const acting = picturesOf([...new Set(steps.slice(1).flatMap((step) => step.fired))]);
    const shown = picturesOf([...new Set(steps.flatMap((step) => step.active))]);
    const pictures = new Set([...acting, ...shown, ...allPictures.filter((picture) => picture === DRAWING)]);
    this.#figures = new Map([...pictures].map((picture) => [picture, new Figure(picture)]));
    this.#figures.forEach((figure) => this.#gallery.append(figure.element));
    const looks = legend(["current", "fired", "visited", ...looksAt().values()]);
    this.element = html(
      "div",
      { class: this.#cast.length > 3 ? "player many-lifelines" : "player" },
      this.#toolbar(),
      html(
        "div",
        { class: "telling" },
        html("div", { class: "pane now", tabindex: 0 }, this.#counter, this.#caption),
        this.#list,
      ),
      html("div", { class: "stage" }, this.#gallery, looks),
      html("div", { class: "record" }, this.#messages, this.#values),
    );
    // The figures have their sizes only after the first frame.
    requestAnimationFrame(() => setTimeout(() => this.#markFigures()));
  }

  get #last() {
    return this.#scenario.steps.length - 1;
  }

  #toolbar() {
    const finding = file.findings.findIndex(
      ({ scenario, counterpart }) => scenario === this.run || counterpart === this.run,
    );
    return html(
      "div",
      { class: "toolbar" },
      button("First", () => this.jump(0), { id: "first", title: "Home" }),
      button("Back", () => this.jump(this.#position - 1), { id: "back", title: "Left arrow" }),
      this.#playButton,
      button("Next", () => this.jump(this.#position + 1), { id: "forward", title: "Right arrow" }),
      button("Last", () => this.jump(this.#last), { id: "last", title: "End" }),
      this.#slider,
      choice("Run", runTitles, this.run, (run) => (location.hash = linkTo({ view: "run", run }))),
      html("a", { href: linkTo({ view: "findings", finding }) }, "Back to the finding"),
    );
  }

  /** A key keeps its usual meaning on an element that has a use for it. */
  onKey(/** @type {KeyboardEvent} */ event) {
    const target = /** @type {Element} */ (event.target);
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || target.matches("select")) return;
    /** @type {Record<string, number>} */
    const positions = { Home: 0, End: this.#last, ArrowLeft: this.#position - 1, ArrowRight: this.#position + 1 };
    if (this.#list.contains(target))
      Object.assign(positions, { ArrowUp: positions.ArrowLeft, ArrowDown: positions.ArrowRight });
    const pans = event.key.startsWith("Arrow") && target.matches(".canvas, .drawing, .messages");
    if (event.key === " " && !target.matches("button, summary")) this.#playOrPause();
    else if (event.key in positions && !pans) this.jump(positions[event.key]);
    else return;
    event.preventDefault();
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.#show(position);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#playButton.textContent = "Play";
  }

  #playOrPause() {
    if (this.#timer) return this.pause();
    const { loop_start } = this.#scenario;
    if (this.#position === this.#last) this.#show(0);
    this.#playButton.textContent = "Pause";
    this.#timer = setInterval(() => {
      this.#show(this.#position === this.#last ? (loop_start ?? this.#last) : this.#position + 1);
      if (this.#position === this.#last && loop_start === null) this.pause();
    }, MILLISECONDS_PER_STEP);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { steps } = this.#scenario;
    const position = (this.#position = clamp(wanted, 0, this.#last));
    if (!steps[position]) return;
    const hadFocus = [this.#list, this.#caption].some((part) => part.contains(document.activeElement));
    const ending = position === this.#last ? endingOf(this.#scenario) : [];
    this.#slider.value = String(position);
    this.#counter.textContent = `Step ${position} of ${this.#last}`;
    this.#caption.replaceChildren(sentenceList(steps[position].sentences), ...ending);
    this.#values.replaceChildren(...valueRows(steps, position));
    this.#values.hidden = this.#values.children.length === 0;
    const changed = this.#values.querySelector(".changed");
    if (changed) scrollWithin(this.#values, changed);
    const link = this.#markStep();
    if (hadFocus) link.focus({ preventScroll: true });
    this.#markFigures();
    rewriteAddress({ view: "run", run: this.run, step: position });
  }

  /** Gives the step's link in the list. */
  #markStep() {
    const first = this.#position - (this.#position % STEPS_PER_PAGE);
    const { links, groups, heads } = this.#page?.first === first ? this.#page : this.#turnTo(first);
    const current = this.#position - first;
    links.forEach((link, at) => {
      link.tabIndex = at === current ? 0 : -1;
      link.ariaCurrent = at === current ? "step" : null;
      groups[at].classList.toggle("now", at === current);
      groups[at].hidden = at > current;
    });
    scrollWithin(this.#list, links[current]);
    const latest = groups
      .slice(0, current + 1)
      .reverse()
      .find((group) => group.querySelector(".text, .states span"));
    const row = latest?.querySelector(".text") ?? latest?.querySelector(".states span");
    if (row) scrollWithin(this.#messages, row, heads.clientHeight);
    return links[current];
  }

  /** @param {number} first */
  #turnTo(first) {
    const next = Math.min(first + STEPS_PER_PAGE, this.#last + 1);
    const positions = Array.from({ length: next - first }, (_, at) => first + at);
    /** @type {(step: number, text: string) => HTMLElement[]} */
    const onward = (step, text) =>
      step in this.#scenario.steps
        ? [html("a", { class: "onward", href: linkTo({ view: "run", run: this.run, step }) }, text)]
        : [];
    const links = stepLinks(this.run, positions);
    const { diagram, groups } = sequenceOf(this.#scenario, this.#cast, positions);
    this.#list.replaceChildren(...onward(first - 1, "Earlier steps"), ...links, ...onward(next, "Later steps"));
    this.#messages.replaceChildren(diagram.element);
    return (this.#page = { first, links, groups, heads: diagram.heads });
  }

  #markFigures() {
    const { steps } = this.#scenario;
    const { active = [], fired = [] } = steps[this.#position] ?? {};
    const looks = looksAt(steps, this.#position);
    const before = new Set(steps[this.#position - 1]?.active);
    // Inner states come after those around them, and matter more.
    const innermost = [...active].reverse();
    const entered = innermost.filter((key) => !before.has(key));
    for (const figure of this.#figures.values()) {
      figure.paint(looks);
      figure.reveal([...entered.slice(0, 1), ...fired, ...entered, ...innermost]);
    }
    const acting = this.#figures.get(picturesOf([...fired, ...entered])[0]);
    if (acting) scrollWithin(this.#gallery, acting.element);
  }
}
