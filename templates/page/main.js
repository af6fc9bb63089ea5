// Shows the view that the address names, and all of them on paper.

import { currentAddress, linkTo } from "./address.js";
import { compareView } from "./compare.js";
import { allPictures, file } from "./data.js";
import { html } from "./dom.js";
import { findingsView } from "./findings.js";
import { clamp } from "./geometry.js";
import { checksView, diagramsView, summary } from "./overview.js";
import { Player } from "./player.js";
import { wholeRun } from "./steps.js";

/** @import { Address } from "./address.js" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {[view: Address["view"], name: string, isOffered: boolean][]} */
const VIEWS = [
  ["findings", "Findings", true],
  ["run", "Runs", file.scenarios.length > 0],
  ["compare", "Compare", file.scenarios.length > 1],
  ["diagrams", "Diagrams", allPictures.length > 0],
  ["checks", "Checks", true],
];
const tabs = new Map(
  VIEWS.filter(([, , isOffered]) => isOffered).map(([view, name]) => [
    view,
    html("a", { href: linkTo({ view }) }, name),
  ]),
);

/** @type {Player | undefined} */
let player;

/** @type {(run: number) => number} */
const existingRun = (run) => clamp(run, 0, file.scenarios.length - 1);

/** Fills the page, and gives the element that the address points at, if it points at one. */
function showView(/** @type {Address} */ { view, finding, run = 0, other = 1, step = 0, part }) {
  player?.pause();
  if (view === "run") {
    if (player?.run !== existingRun(run)) {
      player = new Player(existingRun(run));
      main.replaceChildren(player.element);
    }
    player.jump(step);
    return undefined;
  }
  player = undefined;
  if (view === "diagrams") {
    const { element, pointedAt } = diagramsView(part);
    main.replaceChildren(element);
    return pointedAt;
  }
  if (view === "compare") main.replaceChildren(compareView([run, other].map(existingRun)));
  else main.replaceChildren(view === "checks" ? checksView() : findingsView(finding));
  return finding === undefined ? undefined : main.querySelectorAll(".finding")[finding];
}

function followAddress() {
  const wanted = currentAddress();
  /** @type {Address} */
  const address = tabs.has(wanted.view) ? wanted : { view: "findings" };
  const [focused, before] = [document.activeElement, main.firstChild];
  tabs.forEach((tab, view) => (tab.ariaCurrent = view === address.view ? "page" : null));
  document.body.dataset.view = address.view;
  const pointedAt = showView(address);
  if (pointedAt) pointedAt.scrollIntoView();
  else if (main.firstChild !== before) scrollTo(0, 0);
  if (focused?.isConnected) return;
  // What had the focus is gone. A list of runs hands it to its successor, and all else to the start of what is new.
  const successor = focused instanceof HTMLSelectElement ? `select[name="${focused.name}"]` : "h2, .pane";
  /** @type {HTMLElement | null} */ ((pointedAt ?? main).querySelector(successor))?.focus({ preventScroll: true });
}

function preparePrint() {
  const runs = [...file.scenarios.keys()].map(wholeRun);
  const diagrams = allPictures.length > 0 && diagramsView(undefined, true).element;
  document.getElementById("paper")?.remove();
  main.after(html("div", { id: "paper" }, findingsView(0, true), checksView(), diagrams, runs));
}

document.querySelector("header nav")?.append(...tabs.values());
document.getElementById("summary")?.append(...summary());
document.addEventListener("keydown", (event) => player?.onKey(event));
addEventListener("hashchange", followAddress);
addEventListener("beforeprint", preparePrint);
addEventListener("afterprint", () => document.getElementById("paper")?.remove());
followAddress();
