import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results", "**/node_modules"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["www/**", "notebook/front/**"], languageOptions: { globals: globals.browser } },
  { files: ["bench/**"], languageOptions: { globals: { math: false, d3: false, Plotly: false, libsvm: false, convnetjs: false } } },
  // These run in Node, and hand functions to a browser.
  { files: ["tests/**", "bench/**", "notebook/build.js", "docs/*.js", "*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
