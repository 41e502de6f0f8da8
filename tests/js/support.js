// Loads the browser's modules under Node.js.

const SCRIPTS = new URL("../../src/upcard/web/static/js/", import.meta.url);

/** A module by its path under `js/`. */
export function load(path) {
  return import(new URL(path, SCRIPTS));
}
