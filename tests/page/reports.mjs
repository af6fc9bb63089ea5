// Writes the reports that the tests open, each once.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const model = (name) => project(`tests/page/models/${name}`);
const program = process.env.UMLCHECK ?? project("target/debug/umlcheck");

export const folder = mkdtempSync(join(tmpdir(), "umlcheck-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const HOSTILE_NAME = `</script><img onerror="a">'<!--`;

function written(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

const edited = (path, before, after) => readFileSync(path, "utf8").replace(before, after);

function largeMachine() {
  const lines = ["@startuml", "[*] --> S0 : / n = 0"];
  for (let state = 0; state < 1499; state++) {
    lines.push(`S${state} --> S${state + 1} : next`);
    if (state % 3 === 1) lines.push(`S${state} --> S${Math.floor(state / (2 + (state % 5)))} : back`);
  }
  return written("large.puml", [...lines, "@enduml"].join("\n"));
}

const check = (...more) => ["check", "--with=builtin", ...more];
const escaped = HOSTILE_NAME.replaceAll("<", "&lt;").replaceAll('"', "&quot;");

const COMMANDS = {
  advice: () => check(project("tests/reported/advice/gate-loses-lower.uml")),
  against: () => check(model("visit.puml"), "--against", model("gate.puml")),
  batch: () => check(project("xmi-samples/door.xmi"), model("gate.puml"), written("broken.xmi", "<XMI>")),
  coffee: () => check(project("xmi-samples/coffee-machine.xml")),
  deadline: () => check(model("gate.puml"), "-p", "gate in Opening --> gate in Open within 5 s"),
  diff: () => ["diff", model("gate.puml"), written("gate.puml", edited(model("gate.puml"), ": open", ": push"))],
  dishwasher: () => check(project("xmi-samples/dishwasher.uml")),
  drawing: () => ["witness", "--with=builtin", project("drawio-samples/atm.drawio"), "-p", "EF received(enterPIN)"],
  gate: () => check(model("gate.puml")),
  hostile: () => {
    const door = edited(project("xmi-samples/door.xmi"), 'name="Open"', `name="${escaped}"`);
    return ["witness", "--with=builtin", written("door.xmi", door), "-p", "EF !(Door in Closed)"];
  },
  kept: () => ["scenario", project("tests/kept/scenario-format-1.json")],
  large: () => check(largeMachine()),
  long: () => check(model("long.puml"), "--int-range=0..10001"),
  portal: () => check(project("usecase-samples/2-inconsistent")),
  race: () => ["races", project("tests/reported/races-duplicates.drawio")],
  row: () => check(model("row.uml")),
  witnesses: () => {
    const sentence = "Receiver.delivering is eventually followed by Sender receives ack.";
    const property = `Globally, it is eventually the case that ${sentence}`;
    return ["witness", "--with=builtin", project("xmi-samples/alternating-bit.xml"), "--count=3", "-p", property];
  },
};

export function addressOf(name) {
  const path = join(folder, `${name}.html`);
  if (!existsSync(path)) {
    const { stderr, error } = spawnSync(program, [...COMMANDS[name](), "--report", path], { cwd: folder });
    if (!existsSync(path)) throw new Error(`no report ${name}: ${error ?? stderr}`);
  }
  return pathToFileURL(path).href;
}
