// The part of the address after `#`, which says what is shown. Runs and findings count from 1 there, as on the page.

/**
 * @typedef {object} Address
 * @property {"findings" | "run" | "compare" | "diagrams" | "checks"} view
 * @property {number} [finding]
 * @property {number} [run]
 * @property {number} [other] The run that `run` is compared with.
 * @property {number} [step]
 * @property {number} [part]
 */

/** Browsers refuse a page that changes its address many times a second. */
const MILLISECONDS_BEFORE_REWRITE = 80;
let rewriteTimer = 0;

/** @returns {Address} */
export function currentAddress() {
  const hash = location.hash.slice(1);
  if (/^\d+$/.test(hash)) return { view: "run", run: 0, step: Number(hash) };
  const fields = new URLSearchParams(hash);
  /** @type {(name: string, first: number) => number | undefined} */
  const number = (name, first) => (/^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) - first : undefined);
  if (fields.has("run")) return { view: "run", run: number("run", 1), step: number("step", 0) };
  if (fields.has("compare")) return { view: "compare", run: number("compare", 1), other: number("with", 1) };
  if (fields.has("diagrams") || fields.has("part")) return { view: "diagrams", part: number("part", 0) };
  if (fields.has("checks")) return { view: "checks" };
  return { view: "findings", finding: number("finding", 1) };
}

/** @param {Address} address */
export function linkTo({ view, finding, run = 0, other = 1, step = 0, part }) {
  if (view === "run") return `#run=${run + 1}&step=${step}`;
  if (view === "compare") return `#compare=${run + 1}&with=${other + 1}`;
  if (finding !== undefined) return `#finding=${finding + 1}`;
  return part === undefined ? `#${view}` : `#part=${part}`;
}

/** Makes the address follow the view, with no entry in the browser's history. */
export function rewriteAddress(/** @type {Address} */ address) {
  const before = location.hash;
  clearTimeout(rewriteTimer);
  rewriteTimer = setTimeout(() => {
    if (location.hash === before) history.replaceState(null, "", linkTo(address));
  }, MILLISECONDS_BEFORE_REWRITE);
}
