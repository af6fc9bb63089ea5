// Playing a run, and the addresses of the views.

import assert from "node:assert/strict";

export const tests = {
  async "a run steps by mouse and keys, and plays to its end"(reader) {
    await reader.open("coffee", "#0");
    await reader.click("#forward");
    await reader.sees(".node[data-look=current] .name", ["Busy", "Ready"]);
    await reader.sees(".node[data-look=visited] .name", ["Idle"]);
    await reader.sees(".rows.now .text", ["coin", "brew"]);
    await reader.press("End");
    await reader.sees(".changed span", ["Brewer.cups", "2"]);
    await reader.sees("#caption", /In the end.*Panel waits in Busy/);
    await reader.click(".steps a:nth-child(3)");
    await reader.press(" ");
    await reader.until(() => document.querySelector("#counter").textContent === "Step 3 of 3");
    await reader.sees("#play", ["Play"]);
  },

  async "the run of a sequence diagram is marked in it"(reader) {
    await reader.open("drawing", "#999");
    await reader.sees(".message[data-look=visited] .text", ["1. insertCard(card)"]);
    await reader.sees(".message[data-look=fired] .text", ["2. enterPIN(pin)"]);
  },

  async "the address follows the step, and each place is a link"(reader) {
    await reader.open("witnesses", "#2");
    await reader.sees("#counter", /^Step 2 /);
    await reader.page.select(".toolbar select", "Witness 2");
    await reader.settle();
    await reader.press("ArrowRight");
    await reader.until(() => location.hash === "#run=2&step=1");
    await reader.open("coffee", "#run=1&step=3");
    await reader.click("#caption .place");
    await reader.sees("[data-look=marked].label", ["refill / cups = 2"]);
    await reader.page.evaluate(() => history.back());
    await reader.page.waitForSelector("#counter");
    await reader.sees("#counter", ["Step 3 of 3"]);
  },

  async "in a run of 10,000 steps, the step and the lifelines' names stay in view"(reader) {
    await reader.open("long", "#9899");
    assert.ok(await reader.isInView(".messages .heads b"));
    assert.ok(await reader.isInView(".rows.now .text"));
    await reader.press("ArrowRight");
    await reader.sees(".changed span", ["long.n", "9900"]);
    assert.ok(await reader.isInView(".steps [aria-current]"));
    assert.ok((await reader.page.evaluate(() => document.querySelectorAll("*").length)) < 3000);
  },

  async "a scenario file of the first release opens and plays"(reader) {
    await reader.open("kept");
    await reader.click(".action");
    await reader.press("End");
    await reader.sees("#caption", /repeats from step \d+, forever/);
    assert.ok((await reader.texts(".node[data-look=current]")).length > 0);
  },
};
