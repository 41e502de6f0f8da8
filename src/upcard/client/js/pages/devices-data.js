// The buttons that export, import and clear, and what each says afterwards.

import { find } from "../dom.js";
import { t, tn } from "../i18n/index.js";
import { clearHistory, readSummaries } from "../stats/history.js";
import { readTries } from "../stats/tries.js";
import { device, SYNC } from "../storage.js";
import { exportText, ImportError, importFile, LIMIT_MB } from "../transfer/export.js";
import { download } from "./download.js";

/** @import { Changes } from "../transfer/export.js" */

export function connectDataButtons() {
  const chooser = find("#import-file", HTMLInputElement);
  find("#size-limit").textContent = t("The file may be up to {size} MB.", { size: LIMIT_MB });
  find("#export").addEventListener("click", exportFile);
  find("#import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    // Or choosing the same file again would be no change.
    chooser.value = "";
    if (!file) return;
    await upload(file);
  });
  find("#clear").addEventListener("click", askToClear);
  find("#clear-confirmed").addEventListener("click", async () => {
    await (syncs() ? (await import("../sync/index.js")).clearEverywhere() : clearHistory());
    report(t("Your statistics are cleared."));
  });
  find("#your-data").hidden = false;
}

async function exportFile() {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const name = `upcard-${date.map((part) => String(part).padStart(2, "0")).join("-")}.json`;
  download(name, await exportText());
  report(t("Look for {name} among your downloads.", { name }));
}

/** @param {File} file */
async function upload(file) {
  const button = find("#import", HTMLButtonElement);
  report("");
  Object.assign(button, { disabled: true, ariaBusy: "true" });
  try {
    const changes = await importFile(file);
    report(describe(changes), changes.short);
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    report(`${error.message} ${t("Nothing was changed.")}`, true);
  } finally {
    Object.assign(button, { disabled: false, ariaBusy: null });
  }
}

/** @param {Changes} changes */
function describe({ added, updated, saved, settings, any, short }) {
  const sentences = [
    added && tn("Added {count} game.", "Added {count} games.", added),
    updated && tn("Brought {count} game up to date.", "Brought {count} games up to date.", updated),
    saved && tn("{count} game can be continued.", "{count} games can be continued.", saved),
    settings && t("Imported the settings."),
    short && t("This browser has no room to store it all."),
  ].filter(Boolean);
  if (sentences.length) return sentences.join(" ");
  return any ? t("Imported, with no new games.") : t("Nothing new to add.");
}

async function askToClear() {
  if (syncs()) await (await import("../sync/index.js")).syncNow();
  const count = (await readSummaries()).length;
  if (!count && !(await readTries()).length) return report(t("There is nothing to clear."));
  find("#clear-count").textContent = syncs()
    ? tn("All your devices forget {count} game.", "All your devices forget {count} games.", count)
    : tn("This browser forgets {count} game.", "This browser forgets {count} games.", count);
  find("#clear-dialog", HTMLDialogElement).showModal();
}

function syncs() {
  return Boolean(device.read(SYNC)?.on);
}

/** @param {string} text How an action went, in place of whatever was said before. */
function report(text, refused = false) {
  find("#data-note").textContent = text;
  find("#data-note").classList.toggle("refused", refused);
}
