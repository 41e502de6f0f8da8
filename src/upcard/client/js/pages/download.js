import { element } from "../dom.js";

/** Time for the browser to have saved the file, even after asking where. */
const DOWNLOAD_MS = 120_000;

/**
 * @param {string} name
 * @param {string} json
 */
export function download(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
