// The buttons that export, import and clear, and what each says afterwards.

import { element, find } from "../dom.js";
import { plural } from "../format.js";
import { exportText, importFile, LIMIT_MB, Refusal } from "../session/export.js";
import { device } from "../storage.js";

/** @import { Changes } from "../session/export.js" */

/** Time for the browser to have saved the file, even after asking where. */
const DOWNLOAD_MS = 120_000;

/** @param {() => void} onChange Called when this page has changed what is stored. */
export function offerKeeping(onChange) {
  const chooser = find("#import-file", HTMLInputElement);
  find("#size-limit").textContent = `${LIMIT_MB}\u00a0MB`;
  find("#export").addEventListener("click", download);
  find("#import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    // Or choosing the same file again would be no change.
    chooser.value = "";
    if (!file) return;
    await upload(file);
    onChange();
  });
  find("#clear").addEventListener("click", askToClear);
  find("#clear-confirmed").addEventListener("click", () => {
    for (const key of device.keys("result:")) device.remove(key);
    report("clear", "Your statistics are cleared.");
    onChange();
  });
  find("#keeping").hidden = false;
}

function download() {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const name = `upcard-${date.map((part) => String(part).padStart(2, "0")).join("-")}.json`;
  const href = URL.createObjectURL(new Blob([exportText()], { type: "application/json" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  report("export", `Look for ${name} among your downloads.`);
}

/** @param {File} file */
async function upload(file) {
  report("import", "");
  try {
    report("import", describe(await importFile(file)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report("import", `${error.message} Nothing was changed.`, true);
  }
}

/** @param {Changes} changes */
function describe({ added, updated, resumed, passedOver, settings, any }) {
  const sentences = [
    added && `Added ${plural(added, "game")}.`,
    updated && `Brought ${plural(updated, "game")} up to date.`,
    resumed && `Put ${plural(resumed, "game")} in progress on the table.`,
    settings && "Imported the settings.",
  ].filter(Boolean);
  if (!sentences.length)
    sentences.push(any ? "Imported, with no new games." : "Nothing new to add.");
  if (passedOver) {
    sentences.push(`Left out ${plural(passedOver, "game")} in progress, to keep yours here.`);
  }
  return sentences.join(" ");
}

function askToClear() {
  const count = device.keys("result:").length;
  if (!count) return report("clear", "There is nothing to clear.");
  find("#clear-count").textContent = plural(count, "game");
  find("#clear-dialog", HTMLDialogElement).showModal();
}

/**
 * Say how an action went, in place of whatever was said before.
 * @param {"export" | "import" | "clear"} action
 * @param {string} text
 */
function report(action, text, refused = false) {
  for (const note of find("#keeping").querySelectorAll(".outcome")) {
    note.textContent = note.id === `${action}-note` ? text : "";
    note.classList.toggle("refused", refused);
  }
}
