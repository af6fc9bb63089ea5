// The filter of a batch's index.

const typed = /** @type {HTMLInputElement} */ (document.getElementById("words"));
const standing = /** @type {HTMLSelectElement} */ (document.getElementById("standing"));
const count = /** @type {HTMLElement} */ (document.getElementById("count"));
const models = [...document.querySelectorAll("article")];

function filter() {
  const wanted = typed.value.toLowerCase().split(/\s+/);
  for (const model of models) {
    const text = (model.textContent ?? "").toLowerCase();
    const fits = wanted.every((word) => text.includes(word)) && ["", model.dataset.standing].includes(standing.value);
    model.hidden = !fits;
  }
  count.textContent = `${models.filter((model) => !model.hidden).length} of ${models.length}`;
}

/** The address keeps the filter, so that it can be linked to. */
function onChange() {
  filter();
  history.replaceState(null, "", `#${new URLSearchParams({ words: typed.value, show: standing.value })}`);
}

const linked = new URLSearchParams(location.hash.slice(1));
typed.value = linked.get("words") ?? "";
standing.value = linked.get("show") ?? "";
typed.addEventListener("input", onChange);
standing.addEventListener("change", onChange);
filter();
