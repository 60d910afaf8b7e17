// Only finds CSS that a supported browser lacks. The first plugin goes by MDN's
// data, and the second by caniuse's, which knows nesting and relative colours.

import { browsers, tooNewFunctions } from "./browsers.js";

/** What a browser may ignore with no loss to the game, by MDN's names. */
const ALLOWED_BY_MDN_NAME = [
  // Only saves time. The properties work unregistered.
  "at-rules.property",
  "at-rules.property.syntax",
  "at-rules.property.inherits",
  "at-rules.property.initial-value",
  // Only evens out lines.
  "properties.text-wrap",
  // Each turns off a habit that the other browsers do not have.
  "properties.text-size-adjust",
  "properties.forced-color-adjust",
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  // Each engine has a rule of its own.
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  "selectors.-moz-progress-bar",
];

/** The same by caniuse's names. These are lacked only where there is no touch, or no mouse. */
const ALLOWED_BY_CANIUSE_NAME = ["text-size-adjust", "css-touch-action", "css3-cursors-grab"];

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [true, { browserslist: browsers, allow: { features: ALLOWED_BY_MDN_NAME, partialImplementation: true } }],
    "plugin/no-unsupported-browser-features": [true, { browsers, ignorePartialSupport: true, ignore: ALLOWED_BY_CANIUSE_NAME }],
    "function-disallowed-list": [tooNewFunctions, { message: (name) => `A supported browser lacks ${name}()` }],
  },
};
