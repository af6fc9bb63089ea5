// The scenario file that the page shows. Its fields are described in src/scenario/mod.rs.
// A *key* stands for one drawn part. A *picture* is a graph, by its position, or else the model's own sequence diagram.

/**
 * @typedef {{ text: string, place?: string, key?: number, step?: number, is_detail?: boolean }} Sentence
 * @typedef {{ key: number, annotation?: [written: string, note: string] }} Mark
 * @typedef {"fault" | "unknown" | "advice" | "example"} Severity
 * @typedef {{ property: string, meaning: string, verdict: string, checker: string, details: string[] }} Verdict
 * @typedef {{ key: number, from: number, to: number, label: string, is_internal?: boolean }} Edge
 * @typedef {{ key: number, label: string, text: string, is_in_branch?: boolean }} UseCaseLine
 * @typedef {{ title: string, nodes: Vertex[], edges: Edge[], lines: UseCaseLine[] }} Graph
 * @typedef {{ kind: "arrow", key: number | null, from: number, to: number, label: string, dashed: boolean }} ArrowRow
 * @typedef {{ kind: "state", on: number, label: string }} StateRow
 * @typedef {{ kind: "frame" | "separator", key: number, label: string }} OperandRow
 * @typedef {ArrowRow | StateRow | OperandRow | { kind: "end" }} Row
 * @typedef {{ sentences?: Sentence[], active: number[], fired: number[], rows: Row[], values: string[][] }} Step
 * @typedef {{ title: string, steps: Step[], loop_start: number | null, ending_sentences?: Sentence[] }} Scenario
 *
 * @typedef {object} Vertex
 * @property {number} key
 * @property {string} label
 * @property {"state" | "region" | "initial" | "final" | "choice" | "bar" | "point"} shape
 * @property {number | null} parent
 * @property {string} [name]
 * @property {string[]} [behaviours]
 * @property {number[]} [bounds]
 *
 * @typedef {object} Finding
 * @property {Severity} severity
 * @property {string} title
 * @property {string} property
 * @property {string} meaning
 * @property {Sentence[]} sentences
 * @property {Mark[]} marks
 * @property {number | null} scenario
 * @property {number} [counterpart]
 *
 * @typedef {object} ScenarioFile
 * @property {string} name
 * @property {Verdict[]} verdicts
 * @property {string[]} assumptions
 * @property {string[]} participants
 * @property {Graph[]} graphs
 * @property {Row[]} drawing
 * @property {Scenario[]} scenarios
 * @property {Finding[]} findings
 * @property {Sentence[]} unreached
 */

/** How a part is shown. @typedef {"marked" | "related" | "fired" | "current" | "visited" | "unreached"} Look */

/** @type {ScenarioFile} */
export const file = { findings: [], unreached: [], ...JSON.parse(document.getElementById("data")?.textContent ?? "") };

export const DRAWING = file.graphs.length;
export const allPictures = [...file.graphs.keys(), ...(file.drawing.length > 0 ? [DRAWING] : [])];

/** @type {Map<number | null | undefined, number>} */
const pictureByKey = new Map();
file.graphs.forEach(({ nodes, edges }, at) => [...nodes, ...edges].forEach(({ key }) => pictureByKey.set(key, at)));
file.drawing.forEach((row) => "key" in row && pictureByKey.set(row.key, DRAWING));

/** The pictures that have these parts, each once. */
export function picturesOf(/** @type {(number | undefined)[]} */ keys) {
  return [...new Set(keys.flatMap((key) => pictureByKey.get(key) ?? []))];
}

/** @type {(sentences: Sentence[]) => number[]} */
export const keysOf = (sentences) => sentences.flatMap((sentence) => sentence.key ?? []);

/** How the parts look after a step of a run, or with no run at all. */
export function looksAt(/** @type {Step[]} */ steps = [], position = steps.length - 1) {
  /** @type {Map<number, Look>} */
  const looks = new Map(keysOf(file.unreached).map((key) => [key, "unreached"]));
  for (const { active, fired } of steps.slice(0, position)) {
    for (const key of active) looks.set(key, "visited");
    for (const key of fired) looks.set(key, "visited");
  }
  steps[position]?.fired.forEach((key) => looks.set(key, "fired"));
  steps[position]?.active.forEach((key) => looks.set(key, "current"));
  return looks;
}
