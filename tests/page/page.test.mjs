// Runs each test of the report in each browser. scripts/test-page starts this.

import { after, before, describe, it } from "node:test";

import * as access from "./access.mjs";
import { launch } from "./browser.mjs";
import * as diagrams from "./diagrams.mjs";
import * as findings from "./findings.mjs";
import { Reader } from "./reader.mjs";
import * as runs from "./runs.mjs";

function inBrowser(name, isDark, tests) {
  describe(`${name}, ${isDark ? "dark" : "light"}`, () => {
    let browser, reader;
    before(async () => {
      browser = await launch(name, { isDark });
      reader = new Reader(await browser.newPage());
    });
    after(() => browser?.close());
    for (const [title, test] of Object.entries(tests)) it(title, () => test(reader, isDark));
  });
}

for (const name of ["chromium", "firefox"]) {
  inBrowser(name, false, {
    ...findings.tests,
    ...diagrams.tests,
    ...runs.tests,
    ...access.tests,
    ...access.inEachMode,
  });
  inBrowser(name, true, access.inEachMode);
}
