// A blocking script, so that no page flashes in the wrong colours. It cannot import settings.js.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {Record<string, unknown>} */
  let chosen = {};

  const apply = () => {
    const { dataset } = document.documentElement;
    const automatic = chosen.theme !== "dark" && chosen.theme !== "light";
    dataset.theme = automatic ? (dark.matches ? "dark" : "light") : String(chosen.theme);
    for (const name of ["table", "back", "colours", "hand"]) {
      if (chosen[name]) dataset[name] = String(chosen[name]);
    }
  };

  try {
    const key = `upcard${document.documentElement.dataset.root ?? ""}:settings`;
    chosen = JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    // Blocked or damaged storage leaves the defaults.
  }
  apply();
  dark.addEventListener("change", apply);
  addEventListener("settingschange", (event) => {
    chosen = /** @type {CustomEvent} */ (event).detail;
    apply();
  });
}
