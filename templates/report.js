// Steps through the scenarios. The pictures are drawn already; this only marks their parts.
"use strict";

/**
 * @typedef {object} Step
 * @property {string[]} lines
 * @property {number[]} active
 * @property {number[]} fired
 * @property {[string, string][]} values
 *
 * @typedef {object} Scenario
 * @property {Step[]} steps
 * @property {number | null} loop_start
 * @property {string[]} ending
 */

const MILLISECONDS_PER_STEP = 900;
/** In pixels. A wider sequence diagram does not fit beside the state diagrams. */
const WIDEST_BESIDE = 720;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
/** @type {(tag: string, ...children: (string | Node)[]) => HTMLElement} */
const make = (tag, ...children) => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};

/** @type {Scenario[]} */
const scenarios = JSON.parse(byId("data").textContent ?? "[]");
const slider = /** @type {HTMLInputElement} */ (byId("position"));
let chosen = 0;
let position = 0;
/** @type {number | undefined} */
let player;

/** @param {number} number */
function choose(number) {
  const { steps, loop_start } = scenarios[number];
  chosen = number;
  all(".scenario").forEach((button, at) => button.setAttribute("aria-pressed", String(at === number)));
  all("#sequences > div").forEach((sequence, at) => (sequence.hidden = at !== number));
  const width = Number(all("#sequences svg.heads")[number].getAttribute("width"));
  document.body.classList.toggle("wide", width > WIDEST_BESIDE);
  const items = steps.map((step, at) => {
    const item = make("li", (at === loop_start ? "↻ from here on, forever: " : "") + (step.lines[0] ?? ""));
    item.classList.toggle("repeats", loop_start !== null && at >= loop_start);
    item.addEventListener("click", () => jump(at));
    return item;
  });
  byId("steps").replaceChildren(...items);
  slider.max = String(steps.length - 1);
  jump(0);
}

/** @param {Step[]} past The steps up to the one that is shown. */
function markDiagrams(past) {
  const [active, fired] = [new Set(past[position].active), new Set(past[position].fired)];
  const seen = new Set(past.flatMap((step) => [...step.active, ...step.fired]));
  for (const part of all("[data-key]")) {
    const key = Number(part.dataset.key);
    part.classList.toggle("current", active.has(key));
    part.classList.toggle("fired", fired.has(key));
    part.classList.toggle("visited", seen.has(key) && !active.has(key) && !fired.has(key));
  }
  for (const row of all("[data-step]", all("#sequences > div")[chosen])) {
    row.classList.toggle("future", Number(row.dataset.step) > position);
    row.classList.toggle("fired", Number(row.dataset.step) === position);
  }
}

/** @param {Step[]} past */
function listValues(past) {
  const changed = new Set(position > 0 ? past[position].values.map(([name]) => name) : []);
  const rows = Array.from(new Map(past.flatMap((step) => step.values)), ([name, value]) => {
    const row = make("p", make("span", name), make("span", value));
    row.classList.toggle("changed", changed.has(name));
    return row;
  });
  byId("values").replaceChildren(...rows);
}

/** @param {number} number */
function show(number) {
  const { steps, loop_start, ending } = scenarios[chosen];
  position = Math.max(0, Math.min(number, steps.length - 1));
  const past = steps.slice(0, position + 1);
  const closing = loop_start === null ? ending.map((fact) => `In the end: ${fact}`) : [`↻ Then again from step ${loop_start}, forever.`];
  slider.value = String(position);
  byId("counter").textContent = `step ${position} of ${steps.length - 1}`;
  byId("caption").textContent = [...steps[position].lines, ...(past.length === steps.length ? closing : [])].join("\n");
  all("#steps li").forEach((item, at) => item.toggleAttribute("aria-current", at === position));
  markDiagrams(past);
  listValues(past);
  const shown = [".changed", "[aria-current]", "#sequences > :not([hidden]) .fired", "main p.current"];
  shown.forEach((selector) => all(selector)[0]?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  const fired = all("main .fired")[0];
  if (fired && !isInView(fired)) fired.scrollIntoView({ block: "center", inline: "center" });
}

/** @param {Element} part */
function isInView(part) {
  const [own, view] = [part, all("main")[0]].map((element) => element.getBoundingClientRect());
  return own.top >= view.top && own.bottom + 40 <= view.bottom && own.left >= view.left && own.right <= view.right;
}

function pause() {
  clearInterval(player);
  player = undefined;
  byId("play").textContent = "Play";
}

/** @param {number} number */
function jump(number) {
  pause();
  show(number);
}

function playOrPause() {
  const { steps, loop_start } = scenarios[chosen];
  const isAtEnd = () => position === steps.length - 1;
  if (player !== undefined) return pause();
  if (isAtEnd()) show(0);
  byId("play").textContent = "Pause";
  player = setInterval(() => {
    show(isAtEnd() ? (loop_start ?? position) : position + 1);
    if (isAtEnd() && loop_start === null) pause();
  }, MILLISECONDS_PER_STEP);
}

/** @type {[button: string, key: string, act: () => void][]} */
const controls = [
  ["first", "Home", () => jump(0)],
  ["back", "ArrowLeft", () => jump(position - 1)],
  ["play", " ", playOrPause],
  ["forward", "ArrowRight", () => jump(position + 1)],
  ["last", "End", () => jump(Infinity)],
];

if (scenarios.length > 0) {
  controls.forEach(([button, , act]) => byId(button).addEventListener("click", act));
  all(".scenario").forEach((button, at) => button.addEventListener("click", () => choose(at)));
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const control = controls.find(([, key]) => key === event.key);
    if (control && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      control[2]();
    }
  });
  choose(0);
  // `report.html#7` opens at that step.
  jump(Number(location.hash.slice(1)) || 0);
}
