// Handing text to another app. On plain HTTP browsers offer neither sharing nor the clipboard.

import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { openDialog } from "../table/actions.js";

/**
 * Copy a text, and show it, so that it can still be copied by hand where that fails.
 * @param {string} title
 * @param {string} text
 */
export async function share(title, text) {
  const field = find("#share-text", HTMLTextAreaElement);
  const [note, send] = [find("#share-note"), find("#share-send")];
  find("#share-title").textContent = title;
  field.value = text;
  field.rows = text.split("\n").length + 1;
  note.textContent = "";
  send.hidden = !navigator.share;
  send.onclick = () => navigator.share({ text }).catch(() => {});
  openDialog("share");
  field.select();
  note.textContent = (await copy(text)) ? t("Copied.") : t("Copy it from here.");
}

/** @param {string} text The text that is selected on the page. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}
