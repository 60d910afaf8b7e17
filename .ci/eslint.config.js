import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { browsers, tooNewProperties } from "./browsers.js";

/** Members of navigator that the scripts test for, and can do without. */
const GUARDED = [
  "wakeLock", // the screen may dim
  "share", // its button is hidden
  "userActivation", // sound is tried all the same
];

export default [
  { ignores: [".ci/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error", "no-cond-assign": ["error", "always"] } },

  { ignores: [".ci/**", "static/js/table/model/**"], languageOptions: { globals: globals.browser } },
  { files: [".ci/**/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
  // The model stays free of the DOM, so that it can be tested without a table.
  { files: ["static/js/table/model/**/*.js"], languageOptions: { globals: { setTimeout: "readonly", clearTimeout: "readonly" } } },

  // What the supported browsers lack. Newer methods of arrays, sets and the like
  // can only be told by their types, so "lib" in tsconfig.json keeps those out.
  {
    files: ["static/**/*.js"],
    ignores: ["static/test/**"],
    // They have all its syntax but static blocks and lookbehind, which compat finds.
    languageOptions: { ecmaVersion: 2023 },
    plugins: { compat },
    settings: { browsers, lintAllEsApis: true, polyfills: GUARDED.map((name) => `navigator.${name}`) },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...tooNewProperties.filter(({ property }) => !GUARDED.includes(property))],
      "no-restricted-syntax": ["error", { selector: "StaticBlock", message: "Static blocks need Safari 16.4." }],
    },
  },
];
