// Makes elements. Text only ever becomes text nodes and attribute values, so nothing in a model can become markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

export const definitions = /** @type {Element} */ (document.getElementById("definitions"));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Those that are false or undefined are left out.
 * @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Child | Child[])[]) => Element} */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(definitions.namespaceURI, tag), attributes, children);
}

/** @type {(text: string, act: () => void, attributes?: Attributes) => HTMLButtonElement} */
export function button(text, act, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", act);
  return element;
}

/** @type {(label: string, options: string[], chosen: number, choose: (position: number) => void) => HTMLElement} */
export function choice(label, options, chosen, choose) {
  const items = options.map((text, position) => html("option", { selected: position === chosen }, text));
  const select = html("select", { name: label }, items);
  select.addEventListener("change", () => choose(select.selectedIndex));
  return html("label", {}, label, select);
}

/** A part that scrolls by itself, which the keyboard must be able to reach. */
export function pane(/** @type {string} */ name, /** @type {string} */ label) {
  return html("div", { class: `pane ${name}`, tabindex: 0, role: "group", "aria-label": label });
}

/**
 * Scrolls a pane, and never the page, so that an element in it is seen.
 * @param {Element} scroller
 * @param {Element} element
 * @param {number} covered The height at the pane's top that a heading covers.
 */
export function scrollWithin(scroller, element, covered = 0) {
  const [view, own] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  const [top, height] = [view.top + covered, scroller.clientHeight - covered];
  if (own.top < top || own.bottom > top + height) {
    scroller.scrollTop += own.top - top - Math.max(0, height - own.height) / 2;
  }
  if (own.left < view.left || own.right > view.left + scroller.clientWidth) {
    scroller.scrollLeft += own.left - view.left - Math.max(0, scroller.clientWidth - own.width) / 2;
  }
}

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @type {<K, V>(map: Map<K, V[]>, key: K, value: V) => void} */
export function addTo(map, key, value) {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}
