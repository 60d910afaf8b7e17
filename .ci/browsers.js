// The browsers that the pages support, from package.json, and names that one of
// them lacks by MDN's data. The names fill gaps in the lint plugins, which miss
// static methods, members of elements and several CSS functions.

import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const browsers = browserslist(undefined, { path: import.meta.dirname });

const MDN_NAMES = { ios_saf: "safari_ios" };

/** The browsers in which a feature is missing, or needs a flag or another name. */
function lacking(feature) {
  return browsers.filter((browser) => {
    const [name, version] = browser.split(" ");
    const reached = (release) => parseFloat(String(release).replace("≤", "")) <= parseFloat(version);
    const holds = (s) => reached(s.version_added) && !reached(s.version_removed) && !s.flags && !s.prefix && !s.alternative_name;
    return ![feature.__compat.support[MDN_NAMES[name] ?? name] ?? []].flat().some(holds);
  });
}

/** The features directly under a node of the data. */
const members = (node) => Object.entries(node).filter(([, feature]) => feature.__compat).map(([name, feature]) => ({ name, feature, lackedBy: lacking(feature) }));

const descendants = (node) => members(node).flatMap((member) => [member, ...descendants(member.feature)]);

/** Those that are lacked, unless a supported feature has the same name: a linter sees only names. */
function surelyLacked(candidates, all) {
  const supported = new Set(all.filter(({ lackedBy }) => !lackedBy.length).map(({ name }) => name));
  return candidates.filter(({ name }) => !supported.has(name));
}

const message = ({ lackedBy }) => `It is not in ${lackedBy.join(", ")}.`;

/** Interfaces whose members are looked for on any object. */
const PAGE_INTERFACES = ["Node", "Element", "HTMLElement", "HTMLDialogElement", "HTMLInputElement", "Document", "Navigator"];

const interfaces = [...members(api), ...members(javascript.builtins)];

const statics = interfaces.flatMap(({ name: object, feature }) =>
  members(feature)
    .filter(({ name, lackedBy }) => lackedBy.length && (name.endsWith("_static") || object in javascript.builtins))
    .map((member) => ({ object, property: member.name.replace("_static", ""), message: message(member) })),
);

const pageMembers = surelyLacked(PAGE_INTERFACES.flatMap((name) => members(api[name])), interfaces.flatMap(({ feature }) => members(feature)));

/** Options for ESLint's no-restricted-properties, which allows no duplicates. */
export const tooNewProperties = [...statics, ...new Map(pageMembers.map((member) => [member.name, { property: member.name, message: message(member) }])).values()];

const types = descendants(css.types);

/** Options for stylelint's function-disallowed-list. */
export const tooNewFunctions = surelyLacked(types, types).map(({ name }) => name);
