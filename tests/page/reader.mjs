// What a reader can do with a page, and see on it.

import assert from "node:assert/strict";

import { addressOf } from "./reports.mjs";

export class Reader {
  #errors = [];
  #opened = 0;

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.#errors.push(error.message));
  }

  async open(report, hash = "", width = 1280) {
    if (this.page.viewport()?.width !== width) await this.page.setViewport({ width, height: 800 });
    // The query makes the browser load the page again, where only the hash differs from the last.
    await this.page.goto(`${addressOf(report)}?${this.#opened++}${hash}`);
    await this.settle();
  }

  /** Waits until what was set off has been drawn. */
  async settle() {
    const frames = async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    };
    await this.page.evaluate(frames);
    assert.deepEqual(this.#errors.splice(0), []);
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((one) => one.textContent.replace(/\s+/g, " ").trim()));
  }

  async sees(selector, expected) {
    if (expected instanceof RegExp) assert.match((await this.texts(selector)).join("\n"), expected);
    else assert.deepEqual(await this.texts(selector), expected);
  }

  until(condition, ...values) {
    return this.page.waitForFunction(condition, { polling: 50 }, ...values);
  }

  hasFocus(selector) {
    return this.page.evaluate((selector) => document.activeElement.matches(selector), selector);
  }

  box(selector) {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  /** Whether all of it is on the screen, and within each pane around it. */
  isInView(selector) {
    return this.page.$eval(selector, (element) => {
      const own = element.getBoundingClientRect();
      const views = [new DOMRect(0, 0, innerWidth, innerHeight)];
      for (let outer = element.parentElement; outer; outer = outer.parentElement) {
        if (getComputedStyle(outer).overflow !== "visible") views.push(outer.getBoundingClientRect());
      }
      const holds = (view) =>
        Math.min(own.left - view.left, own.top - view.top, view.right - own.right, view.bottom - own.bottom) > -2;
      return own.width > 0 && views.every(holds);
    });
  }
}
