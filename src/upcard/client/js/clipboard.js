import { t } from "./i18n/index.js";

/**
 * On plain HTTP, as on a home network, browsers offer only the older way.
 * @param {string} text The text that is selected on the page.
 * @returns {Promise<string>} What to tell the player.
 */
export async function copySelected(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!document.execCommand("copy")) return t("Copy it from here.");
  }
  return t("Copied.");
}
