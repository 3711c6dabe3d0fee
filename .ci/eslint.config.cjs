const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["problems/**", "examples/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["src/**", "tests/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["src/report/html/script/**"], languageOptions: { sourceType: "module" } },
];
