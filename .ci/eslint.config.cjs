const { browser, node } = require("globals");

module.exports = [
  require("@eslint/js").configs.recommended,
  { files: ["templates/**/*.js"], languageOptions: { globals: browser } },
  // A test has functions that run in the page.
  { files: ["tests/**/*.mjs"], languageOptions: { globals: { ...browser, ...node } } },
];
