// A stretch of a run as a list of steps and as a sequence diagram, and the values after a step.

import { linkTo } from "./address.js";
import { file } from "./data.js";
import { html } from "./dom.js";
import { sentenceList, words } from "./sentences.js";
import { SequenceDiagram, participantsIn } from "./sequence.js";

/** @import { Scenario, Step } from "./data.js" */

/** Each run's title, with a number, as several can have the same. */
export const runTitles = file.scenarios.map(({ title }, run) => {
  const finding = file.findings.find(({ scenario }) => scenario === run);
  if (!finding || finding.title === title) return title;
  return `${run + 1}. ${finding.title}: ${finding.sentences[0]?.text ?? ""}`;
});

/** Every object starts, but many do nothing after that, and those get no lifeline. */
export function castOf(/** @type {Scenario} */ { steps }) {
  const among = (/** @type {Step[]} */ some) => new Set(some.flatMap((step) => step.rows.flatMap(participantsIn)));
  const afterStart = among(steps.slice(1));
  return [...(afterStart.size > 0 ? afterStart : among(steps))].sort((a, b) => a - b);
}

/** @type {(scenario: Scenario, step: number) => boolean} */
const repeats = ({ loop_start }, step) => loop_start !== null && step >= loop_start;

/** @type {(run: number, positions: number[]) => HTMLAnchorElement[]} */
export function stepLinks(run, positions) {
  const scenario = file.scenarios[run];
  return positions.map((step) => {
    const text = scenario.steps[step].sentences?.[0]?.text ?? "";
    const attributes = {
      href: linkTo({ view: "run", run, step }),
      tabindex: -1,
      class: repeats(scenario, step) && "repeats",
    };
    const lead = step === scenario.loop_start && html("em", {}, "From here on, forever: ");
    return html("a", attributes, html("b", {}, String(step)), html("span", {}, lead, words(text)));
  });
}

/** @type {(scenario: Scenario, cast: number[], positions: number[]) => { diagram: SequenceDiagram, groups: HTMLElement[] }} */
export function sequenceOf(scenario, cast, positions) {
  const diagram = new SequenceDiagram(cast);
  const groups = positions.map((step) => {
    const group = diagram.add(scenario.steps[step].rows);
    group.dataset.step = String(step);
    group.classList.toggle("repeats", repeats(scenario, step));
    return group;
  });
  return { diagram, groups };
}

/** What there is to say after the last step. */
export function endingOf(/** @type {Scenario} */ { loop_start, ending_sentences = [] }) {
  const again = loop_start === null ? [] : [{ text: `it all repeats from step ${loop_start}, forever` }];
  const sentences = [...again, ...ending_sentences];
  return sentences.length > 0 ? [html("h3", {}, "In the end"), sentenceList(sentences)] : [];
}

/** @type {(steps: Step[], position: number) => HTMLElement[]} */
export function valueRows(steps, position) {
  /** @type {Map<string, string>} */
  const values = new Map();
  for (let at = 0; at <= position; at++) steps[at].values.forEach(([name, value]) => values.set(name, value));
  const changed = new Set(position > 0 ? steps[position].values.map(([name]) => name) : []);
  return [...values].map(([name, value]) =>
    html(
      "p",
      { class: changed.has(name) && "changed" },
      html(
        "span",
        {},
        name.split(/(?<=\.)/).flatMap((part) => [part, html("wbr")]),
      ),
      html("span", {}, value),
    ),
  );
}

/** All of a run at once, for paper. */
export function wholeRun(/** @type {number} */ run) {
  const scenario = file.scenarios[run];
  const steps = scenario.steps.map(({ sentences }, step) =>
    html("li", {}, step === scenario.loop_start && html("em", {}, "From here on, forever:"), sentenceList(sentences)),
  );
  const { diagram } = sequenceOf(scenario, castOf(scenario), [...scenario.steps.keys()]);
  const heading = html("h2", {}, runTitles[run]);
  return html(
    "section",
    { class: "whole-run" },
    heading,
    html("ol", { start: 0 }, steps),
    endingOf(scenario),
    diagram.element,
  );
}
