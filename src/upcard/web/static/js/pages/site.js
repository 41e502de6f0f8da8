// Runs on every page: stores the site for offline play, once the page itself has what it needs.

/** Safari has no idle callback, and a busy page may never be idle. */
const LATEST_MS = 1500;

function register() {
  // Plain HTTP has no service workers and private windows may refuse one. The site works without.
  navigator.serviceWorker?.register("/sw.js").catch(() => {});
}

addEventListener("load", () => {
  if (typeof requestIdleCallback === "function") {
    requestIdleCallback(register, { timeout: LATEST_MS });
  } else {
    setTimeout(register, LATEST_MS);
  }
});
