// The buttons that export, import and clear, and what each says afterwards.

import { find } from "../dom.js";
import { t, tn } from "../i18n/index.js";
import { clearHistory, readSummaries } from "../stats/history.js";
import { exportText, ImportError, importFile, LIMIT_MB } from "../transfer/export.js";
import { download } from "./download.js";

/** @import { Changes } from "../transfer/export.js" */

/** Ask the browser never to erase the site's storage by itself, and warn unless it agrees. */
export async function protectStorage() {
  const warning = find("#storage-erasable");
  // Plain HTTP has no `navigator.storage`. Firefox asks the player, who may never answer.
  warning.hidden = Boolean(await navigator.storage?.persisted());
  if (!warning.hidden) warning.hidden = Boolean(await navigator.storage?.persist());
}

/** @param {() => Promise<void>} onChange Called when this page has changed what is stored. */
export function connectDataButtons(onChange) {
  const chooser = find("#import-file", HTMLInputElement);
  find("#size-limit").textContent = t("The file may be up to {size} MB.", { size: LIMIT_MB });
  find("#export").addEventListener("click", exportFile);
  find("#import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    // Or choosing the same file again would be no change.
    chooser.value = "";
    if (!file) return;
    await upload(file, onChange);
  });
  find("#clear").addEventListener("click", askToClear);
  find("#clear-confirmed").addEventListener("click", async () => {
    await clearHistory();
    await onChange();
    report("clear", t("Your statistics are cleared."));
  });
  find("#your-data").hidden = false;
}

async function exportFile() {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const name = `upcard-${date.map((part) => String(part).padStart(2, "0")).join("-")}.json`;
  download(name, await exportText());
  report("export", t("Look for {name} among your downloads.", { name }));
}

/**
 * @param {File} file
 * @param {() => Promise<void>} onChange
 */
async function upload(file, onChange) {
  const button = find("#import", HTMLButtonElement);
  report("import", "");
  Object.assign(button, { disabled: true, ariaBusy: "true" });
  try {
    const changes = await importFile(file);
    await onChange();
    report("import", describe(changes), changes.short);
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    report("import", `${error.message} ${t("Nothing was changed.")}`, true);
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
  const count = (await readSummaries()).length;
  if (!count) return report("clear", t("There is nothing to clear."));
  find("#clear-count").textContent = tn(
    "This browser forgets {count} game.",
    "This browser forgets {count} games.",
    count,
  );
  find("#clear-dialog", HTMLDialogElement).showModal();
}

/**
 * Say how an action went, in place of whatever was said before.
 * @param {"export" | "import" | "clear"} action
 * @param {string} text
 */
function report(action, text, refused = false) {
  for (const note of find("#your-data").querySelectorAll(".outcome")) {
    note.textContent = note.id === `${action}-note` ? text : "";
    note.classList.toggle("refused", refused);
  }
}
