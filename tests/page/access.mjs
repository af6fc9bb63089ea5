// The page on a phone, on paper, by keyboard, and for readers who need contrast.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { require } from "./browser.mjs";
import { folder } from "./reports.mjs";

const VIEWS = [
  ["gate"],
  ["portal"],
  ["against"],
  ["coffee", "#3"],
  ["witnesses", "#compare"],
  ["gate", "#checks"],
  ["batch"],
];

export const tests = {
  async "at 390 pixels it is one column, no wider than the screen"(reader) {
    for (const [report, hash] of VIEWS) {
      await reader.open(report, hash, 390);
      const excess = await reader.page.$eval("html", (page) => page.scrollWidth - page.clientWidth);
      assert.equal(excess, 0, report);
    }
    await reader.open("coffee", "#3", 390);
    const boxes = await Promise.all(
      [".now.pane", ".stage", ".messages", ".values", ".steps"].map((part) => reader.box(part)),
    );
    boxes.slice(1).forEach((box, at) => assert.ok(box.top >= boxes[at].bottom && box.width > 300));
  },

  async "print has the findings, the diagrams and the whole run"(reader) {
    await reader.open("gate", "#1");
    const path = join(folder, "printed.pdf");
    await reader.page.pdf({ path });
    const printed = execFileSync("pdftotext", [path, "-"], { encoding: "utf8" }).replace(/\s+/g, " ");
    for (const text of [
      "gate waits in Open",
      "Broken of gate",
      "entry / beep",
      "the system starts",
      "time passes: 4 s",
    ]) {
      assert.ok(printed.includes(text), text);
    }
  },

  async "it works by keyboard, with a focus that is seen and never lost"(reader) {
    await reader.open("coffee");
    for (let tabs = 0; tabs < 30 && !(await reader.hasFocus(".action")); tabs++)
      await reader.page.keyboard.press("Tab");
    assert.equal(await reader.page.$eval(".action", (link) => getComputedStyle(link).outlineWidth), "3px");
    await reader.press("Enter");
    assert.ok(await reader.hasFocus("main *"));
    await reader.page.focus("#forward");
    await reader.press(" ");
    await reader.sees("#counter, #play", ["Play", "Step 1 of 3"]);
    await reader.press("End");
    assert.ok(await reader.hasFocus("#forward"));
    await reader.page.focus(".steps [aria-current]");
    await reader.press("ArrowUp");
    await reader.sees(".steps :focus b", ["2"]);
  },
};

export const inEachMode = {
  async "it meets WCAG AA"(reader, isDark) {
    const axe = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");
    for (const [report, hash] of VIEWS) {
      await reader.open(report, hash);
      assert.equal(
        await reader.page.$eval("html", (page) => getComputedStyle(page).colorScheme),
        isDark ? "dark" : "light",
      );
      await reader.page.evaluate(`${axe}; undefined`);
      const faults = await reader.page.evaluate(async () => {
        const { violations } = await window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] });
        return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
      });
      assert.deepEqual(faults, [], report);
    }
  },

  // axe cannot tell the ground of text in a picture.
  async "each colour of text stands out on each ground"(reader) {
    await reader.open("gate", "#checks");
    const weakest = await reader.page.evaluate(() => {
      const luminance = (name) => {
        document.body.style.color = `var(--${name})`;
        const channels = getComputedStyle(document.body)
          .color.match(/\d+/g)
          .map((value) => value / 255);
        const [red, green, blue] = channels.map((value) =>
          value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
        );
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      const grounds = ["card", "tint", "past-fill", "now-fill", "fault-fill", "advice-fill"].map(luminance);
      const inks = ["ink", "faint", "now", "fault", "advice"].map(luminance);
      return Math.min(...inks.flatMap((ink) => grounds.map((ground) => Math.max(ink / ground, ground / ink))));
    });
    assert.ok(weakest >= 4.5, String(weakest));
  },
};
