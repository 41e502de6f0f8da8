// The scripts and styles ask nothing of the oldest browsers that they lack.
// tsc checks the methods of arrays and strings, by the `lib` in tsconfig.json.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { transformSync } from "esbuild";

const require = createRequire(import.meta.url);
const { api, css, javascript } = require("@mdn/browser-compat-data");
const OLDEST = Object.fromEntries(
  require("../../package.json").browserslist.map((query) => query.split(" >= ")),
);
/** A browser without these loses only polish. `Keyboard` is a class of our own. */
const OPTIONAL = `requestIdleCallback Keyboard -webkit- color-mix container-type forced-color-adjust
  overscroll-behavior scrollbar-width text-size-adjust text-wrap`.split(/\s+/);
const CLIENT = new URL("../../src/upcard/client/", import.meta.url);

function sources(loader) {
  const names = readdirSync(CLIENT, { recursive: true }).filter((n) => n.endsWith(`.${loader}`));
  return names.map((name) => [name, readFileSync(new URL(name, CLIENT), "utf8")]);
}

function written(source, loader, target) {
  return transformSync(source, { loader, target, minifyWhitespace: true }).code;
}

function needsRewriting(source, loader) {
  const oldest = Object.entries(OLDEST).map((pair) => pair.join(""));
  const unprefixed = (code) => code.replace(/-(webkit|moz)-[^;}]+;?/g, "");
  return unprefixed(written(source, loader, oldest)) !== unprefixed(written(source, loader));
}

/** The names in one table of MDN's data that one of the oldest browsers lacks. */
function lacking(table) {
  const has = (statements, version) =>
    [statements].flat().some(({ version_added: added }) => {
      const since = Number.parseFloat(String(added).replace("≤", ""));
      return since <= Number(version);
    });
  const lacked = ({ support }) => Object.entries(OLDEST).some(([b, v]) => !has(support[b], v));
  return Object.keys(table).filter((name) => table[name].__compat && lacked(table[name].__compat));
}

const members = (tables) =>
  Object.entries(tables).flatMap(([name, table]) =>
    lacking(table).map((member) => `${name}.${member.replace("_static", "")}(`),
  );
const TOO_NEW = {
  js: [
    ...members(api),
    ...members(javascript.builtins),
    ...lacking(api).map((name) => `new ${name}(`),
    ...lacking(api.Window).map((name) => `window.${name}`),
  ],
  css: [
    ...lacking(css.properties).map((name) => `${name}:`),
    ...lacking(css.selectors).map((name) => `:${name}(`),
    ...lacking(css["at-rules"]).map((name) => `@${name}`),
    ...[css.types, css.types.color].flatMap(lacking).map((name) => `${name}(`),
  ],
};

function tooNew(source, loader) {
  const words = new Set(written(source, loader).match(WORDS[loader]));
  return TOO_NEW[loader].filter((use) => words.has(use) && !OPTIONAL.some((o) => use.includes(o)));
}
const WORDS = {
  js: /window\.\w+|new \w+\(|\w+\.\w+\(/g,
  css: /(?<=[{;])[\w-]+:|@[\w-]+|(?<![{;][\w-]+):[\w-]+\(|[\w-]+\(/g,
};

for (const loader of ["js", "css"]) {
  test(`the oldest browsers can read and run all the ${loader}`, () => {
    const faults = sources(loader).flatMap(([name, source]) => [
      ...(needsRewriting(source, loader) ? [`${name}: syntax`] : []),
      ...tooNew(source, loader).map((use) => `${name}: ${use}`),
    ]);
    assert.deepEqual(faults, []);
  });
}

test("what is too new is noticed", () => {
  assert.ok(needsRewriting("x = /(?<!a)$/u", "js"));
  assert.ok(needsRewriting("a { b { color: red } }", "css"));
  assert.ok(needsRewriting("@media (width < 9px) { a { color: red } }", "css"));
  assert.deepEqual(tooNew("AbortSignal.any([])", "js"), ["AbortSignal.any("]);
  assert.deepEqual(tooNew("a { color: light-dark(red, blue) }", "css"), ["light-dark("]);
});
