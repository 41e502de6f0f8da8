// Reads `{name: [source, served]}` and prints the names of the scripts whose syntax trees differ.

import { text } from "node:stream/consumers";
import { parse } from "acorn";

const butMessages = process.argv.includes("--but-messages");
const MESSAGE_ARGUMENTS = new Map([
  ["t", 1],
  ["tn", 2],
]);

function tree(script) {
  const program = parse(script, { ecmaVersion: "latest", sourceType: "module" });
  return JSON.stringify(program, (key, node) => {
    if (key === "start" || key === "end") return undefined;
    const skipped = butMessages && MESSAGE_ARGUMENTS.get(node?.callee?.name);
    if (skipped) return { ...node, arguments: node.arguments.slice(skipped) };
    return typeof node === "bigint" ? `${node}` : node;
  });
}

function differ([source, served]) {
  try {
    return tree(source) !== tree(served);
  } catch {
    return true;
  }
}

const scripts = JSON.parse(await text(process.stdin));
console.log(JSON.stringify(Object.keys(scripts).filter((name) => differ(scripts[name]))));
