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
    const site = `upcard${document.documentElement.dataset.root ?? ""}:`;
    chosen = JSON.parse(localStorage.getItem(`${site}settings`) ?? "{}") ?? {};
    // The home page has another top for one who has played or practised.
    const own = Object.keys(localStorage).filter((each) => each.startsWith(site));
    if (own.some((each) => /:(saved:|history$)/.test(each))) {
      document.documentElement.dataset.returning = "";
    }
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
