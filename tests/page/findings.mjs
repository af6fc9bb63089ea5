// Each kind of finding, as its sentence and its picture.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { HOSTILE_NAME, addressOf } from "./reports.mjs";

const FIRST = ".finding:first-child";

export const tests = {
  async "a deadlock opens at its end, whole, and its run is one click away"(reader) {
    await reader.open("coffee");
    await reader.sees(`${FIRST} h2`, /Panel waits in Busy for done/);
    await reader.sees(`${FIRST} .node[data-look=marked] .name`, ["Busy", "Ready"]);
    assert.ok(await reader.isInView(`${FIRST} .explanation`));
    await reader.click(".action");
    await reader.sees("#counter", ["Step 0 of 3"]);
  },

  async "a false guard is called false, with its reason"(reader) {
    await reader.open("gate");
    await reader.sees(`${FIRST} h2`, /gate waits in Open for close, but \[n > 0\] is false, as gate.n = 0/);
    await reader.sees(`${FIRST} svg [data-look=marked]`, ["Open"]);
    await reader.sees(`${FIRST} .label[data-look=related]`, ["kick [n > 5]"]);
  },

  async "what is never reached is marked with its cause, and text and picture lead to each other"(reader) {
    await reader.open("gate", "#finding=2");
    const card = ".finding:nth-child(2)";
    await reader.sees(`${card} h2`, /Broken of gate is never entered/);
    await reader.sees(`${card} .label[data-look=marked]`, ["kick [n > 5]"]);
    await reader.sees(`${card} .node[data-look=unreached]`, ["Broken"]);
    await reader.click(`${card} h2 .letter`);
    assert.ok(await reader.hasFocus(`${card} .sheet .letter`));
    await reader.press("Enter");
    assert.ok(await reader.hasFocus(`${card} h2 .letter`));
  },

  async "advice has its picture"(reader) {
    await reader.open("advice");
    await reader.sees(".finding.advice h2", /can drop lower/);
    assert.ok((await reader.texts(".finding.advice .node[data-look=marked]")).length > 0);
  },

  async "a race marks the early message and those that it overtakes"(reader) {
    await reader.open("race");
    await reader.sees(`${FIRST} .message[data-look=marked] .text`, ["A3. audit"]);
    await reader.sees(`${FIRST} .message[data-look=related] .text`, ["B1. unlock", "C2. ok"]);
  },

  async "a use case shows the failing step, and the annotation that it lacks"(reader) {
    await reader.open("portal");
    await reader.sees(".use-case [data-look=marked]", /The portal books the plot. #use:plot lacks #create:plot/);
    await reader.sees(".use-case mark", ["#use:plot", "#create:plot"]);
    await reader.sees(".use-case [data-look=related] .note", ["this run does not pass it"]);
  },

  async "a missed deadline shows where it began, and where the run is"(reader) {
    await reader.open("deadline");
    await reader.sees(`${FIRST} h2`, /the deadline of 5 s is missed/);
    await reader.sees(`${FIRST} .label[data-look=marked]`, ["open"]);
    await reader.sees(`${FIRST} .node[data-look=current] .name`, ["Opening", "Lifting"]);
  },

  async "a scenario that cannot be played stands beside its machines"(reader) {
    await reader.open("against");
    await reader.sees(`${FIRST} .message[data-look=marked] .text`, ["A2. close"]);
    await reader.sees(`${FIRST} .message:not([data-look=marked])[data-look] .text`, ["1. open"]);
    await reader.sees(`${FIRST} .node[data-look=marked] .name`, ["Unlocking"]);
  },

  async "a diff shows both versions, and their runs side by side"(reader) {
    await reader.open("diff");
    await reader.sees(".finding .chip", ["Only in the old version", "Only in the new version"]);
    await reader.sees(`${FIRST} figcaption b`, ["gate, old version", "gate, new version"]);
    await reader.sees(`${FIRST} .label[data-look=marked]`, ["open"]);
    await reader.click(".actions a + a");
    await reader.sees(".differs", /Closed → Opening on open/);
  },

  async "witnesses show where they differ"(reader) {
    await reader.open("witnesses");
    await reader.sees(`${FIRST} h2`, /parts from Witness \d at step 5/);
    await reader.open("witnesses", "#compare=1&with=2");
    await reader.sees("main h2", ["These runs part at step 5"]);
    await reader.sees(".differs li", /^Receiver: Delivering → Listening/);
  },

  async "users' text stays text, and the page asks for nothing"(reader) {
    await reader.open("hostile", "#1");
    await reader.sees(".node[data-look=current] .name", /<img/);
    await reader.sees(".now .states", [HOSTILE_NAME]);
    await reader.sees("img", []);
    assert.doesNotMatch(readFileSync(new URL(addressOf("hostile")), "utf8"), /https?:| src=|@import/);
  },

  async "a batch has an index, worst first, with a filter"(reader) {
    await reader.open("batch");
    await reader.sees(".chip", ["Not checked", "Faults", "Nothing found"]);
    await reader.page.type("#words", "never entered");
    await reader.sees("article:not([hidden]) h2 a", ["gate"]);
    await Promise.all([reader.page.waitForNavigation(), reader.page.click("article:not([hidden]) .finding a")]);
    await reader.sees("h1, .back", ["← All models", "gate"]);
  },
};
