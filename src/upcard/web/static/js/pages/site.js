// Runs on every page: sends any daily win that waits, and stores the site for offline play once
// the page itself has what it needs.

import "../session/migration.js";
import { sendWaiting } from "../session/attempts.js";
import { siteUrl } from "../url.js";

/** Safari has no idle callback, and a busy page may never be idle. */
const LATEST_MS = 1500;

function register() {
  // Plain HTTP has no service workers and private windows may refuse one. The site works without.
  navigator.serviceWorker?.register(siteUrl("/sw.js")).catch(() => {});
}

addEventListener("load", () => {
  if (typeof requestIdleCallback === "function") {
    requestIdleCallback(register, { timeout: LATEST_MS });
  } else {
    setTimeout(register, LATEST_MS);
  }
});
addEventListener("online", sendWaiting);
addEventListener("pageshow", ({ persisted }) => persisted && sendWaiting());
sendWaiting();
