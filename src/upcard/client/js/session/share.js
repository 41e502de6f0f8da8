// Handing text to another app.

import { copySelected } from "../clipboard.js";
import { find } from "../dom.js";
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
  note.textContent = await copySelected(text);
}
