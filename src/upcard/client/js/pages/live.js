// Keeps the parts of a page that are marked `data-live` as the server would send them now.

import { find } from "../dom.js";

/** A page asks less often as its crowd grows, so that all of them together ask at a steady rate. */
const CROWD = 25;

/**
 * @param {number} everyMs
 * @param {(fresh: Document) => boolean} [outdated] Whether the whole page must load again.
 * @returns {() => Promise<void>} Refreshes the page now.
 */
export function keepLive(everyMs, outdated = () => false) {
  const later = () => {
    const size = Number(find("[data-crowd]").dataset.crowd);
    return setTimeout(refresh, everyMs * Math.max(1, size / CROWD));
  };
  let timer = later();
  document.addEventListener("visibilitychange", refresh);
  // Back may bring the page as it was before a game.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return refresh;

  async function refresh() {
    clearTimeout(timer);
    if (document.hidden) return;
    const html = await fetch(location.href)
      .then((response) => (response.ok || response.status === 404 ? response.text() : ""))
      .catch(() => "");
    if (html) show(new DOMParser().parseFromString(html, "text/html"));
    clearTimeout(timer);
    timer = later();
  }

  /** @param {Document} fresh */
  function show(fresh) {
    for (const part of document.querySelectorAll("[data-live]")) {
      const next = fresh.getElementById(part.id);
      if (!next || outdated(fresh)) return location.reload();
      const inUse = part.querySelector(":focus-visible") || document.querySelector("dialog:modal");
      if (next.innerHTML !== part.innerHTML && !inUse) part.replaceChildren(...next.childNodes);
    }
  }
}
