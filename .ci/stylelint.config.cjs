module.exports = {
  extends: require.resolve("stylelint-config-recommended"),
  // It objects to rules that never meet the same element.
  rules: { "no-descending-specificity": null },
};
