// Loads the browser's modules under Node.js, with the module that the server writes for them.

import { execFileSync } from "node:child_process";
import { register } from "node:module";
import { fileURLToPath } from "node:url";

const ROOT = new URL("../../", import.meta.url);
const SCRIPTS = new URL("src/upcard/client/js/", ROOT);
const PYTHON = process.env.UPCARD_PYTHON ?? fileURLToPath(new URL(".venv/bin/python", ROOT));

/** What a Python program prints. It can import the project and the tests' support. */
export function python(program) {
  const cwd = new URL("tests", ROOT);
  return execFileSync(PYTHON, ["-c", program], { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
}

const asUrl = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const specs = asUrl(python("from upcard.web import specs; print(specs.module())"));
register(
  asUrl(`export const resolve = (name, context, next) =>
    name.endsWith("/specs.js") ? { url: ${JSON.stringify(specs)}, shortCircuit: true } : next(name);`),
);

/** A module by its path under `js/`. */
export function load(path) {
  return import(new URL(path, SCRIPTS));
}
