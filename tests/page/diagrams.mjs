// How state diagrams are laid out, and moved about.

import assert from "node:assert/strict";

/** Runs in the page. Gives each simple state that an arrow runs through, or that a label or another state covers. */
export function collisions() {
  const found = new Set();
  for (const picture of document.querySelectorAll(".sheet svg")) {
    const boxesOf = (selector) =>
      [...picture.querySelectorAll(selector)].map((rect) => [rect.getBBox(), rect.parentNode.textContent]);
    const [states, labels] = [boxesOf(".state:not(.composite) .body"), boxesOf(".label rect")];
    const overlap = (a, b) =>
      a.x + 2 < b.x + b.width && b.x < a.x + a.width - 2 && a.y + 2 < b.y + b.height && b.y < a.y + a.height - 2;
    const points = [...picture.querySelectorAll(".edge path")].flatMap((path) =>
      Array.from({ length: path.getTotalLength() / 5 }, (_, at) => path.getPointAtLength(5 * at)),
    );
    for (const [state, name] of states) {
      if (points.some(({ x, y }) => overlap(state, { x, y, width: 0, height: 0 }))) found.add(`an arrow in ${name}`);
      if ([...states, ...labels].some(([other]) => other !== state && overlap(state, other))) found.add(`on ${name}`);
    }
  }
  return [...found];
}

export const tests = {
  async "labels wrap, and states show their behaviour"(reader) {
    await reader.open("gate", "#diagrams");
    await reader.sees(".entry", ["entry / beep"]);
    await reader.sees(".label:has(tspan)", /tell the lodge that the gate now stands open, and light the green lamp/);
  },

  async "arrows and labels keep off states"(reader) {
    for (const report of ["gate", "dishwasher", "witnesses", "row"]) {
      await reader.open(report, "#diagrams");
      assert.ok((await reader.texts(".edge")).length > 2);
      assert.deepEqual(await reader.page.evaluate(collisions), [], report);
    }
  },

  async "states are where their author drew them"(reader) {
    await reader.open("row", "#diagrams");
    const [east, middle, west] = await reader.page.$$eval(".state .body", (all) =>
      all.map((one) => one.getBBox()).map(({ x, y, width }) => [x + width / 2, y]),
    );
    assert.deepEqual([east[1], middle[1]], [west[1], west[1]]);
    assert.deepEqual([east[0] - middle[0], middle[0] - west[0]].map(Math.round), [180, 180]);
  },

  async "a diagram zooms, pans and fits"(reader) {
    await reader.open("gate", "#diagrams");
    const before = await reader.box(".sheet");
    for (let times = 0; times < 4; times++) await reader.click("[aria-label='Zoom in']");
    const zoomed = await reader.box(".sheet");
    assert.ok(zoomed.width > 2 * before.width);
    await reader.page.mouse.move(300, 400);
    await reader.page.mouse.down();
    await reader.page.mouse.move(300, 340, { steps: 3 });
    await reader.page.mouse.up();
    assert.ok((await reader.box(".sheet")).top < zoomed.top - 30);
    await reader.click("[aria-label^='Fit']");
    assert.ok(await reader.isInView(".sheet"));
  },

  async "a composite state folds, and stands for what is in it"(reader) {
    await reader.open("gate", "#1");
    await reader.click(".fold");
    await reader.sees(".state .name", ["Closed", "Opening", "Open", "Broken"]);
    await reader.sees(".node[data-look=current] .name", ["Opening"]);
    await reader.press(" ");
    await reader.sees(".node[data-look=current] .name", ["Opening", "Unlocking"]);
    await reader.sees("#play", ["Play"]);
  },

  async "of 1,500 states, the stuck one and the current one are kept in view"(reader) {
    await reader.open("large");
    await reader.page.waitForSelector(".node[data-look=marked]");
    await reader.sees(".finding:first-child .node[data-look=marked] .name", ["S1499"]);
    assert.ok(await reader.isInView(".node[data-look=marked]"));
    await reader.click(".action");
    await reader.page.waitForSelector(".node[data-look=current]");
    for (const key of ["ArrowRight", "End", "ArrowLeft"]) {
      await reader.press(key);
      assert.ok(await reader.isInView(".node[data-look=current]"), key);
    }
    await reader.sees(".node[data-look=current] .name", ["S1498"]);
  },
};
