// Keeps the parts of a page that are marked `data-live` as the server would send them now.

/**
 * @param {number} everyMs
 * @param {(fresh: Document) => boolean} [outdated] Whether the whole page must load again.
 */
export function keepLive(everyMs, outdated = () => false) {
  let timer = setTimeout(refresh, everyMs);
  document.addEventListener("visibilitychange", refresh);
  // Back may bring the page as it was before a game.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  async function refresh() {
    clearTimeout(timer);
    if (document.hidden) return;
    const html = await fetch(location.href)
      .then((response) => (response.ok || response.status === 404 ? response.text() : ""))
      .catch(() => "");
    if (html) show(new DOMParser().parseFromString(html, "text/html"));
    clearTimeout(timer);
    timer = setTimeout(refresh, everyMs);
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
