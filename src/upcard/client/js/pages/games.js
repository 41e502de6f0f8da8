// The page of all games: typing narrows it to those with such a name, and Enter opens the first.

import { find, setText } from "../dom.js";
import { t } from "../i18n/index.js";

const field = find("#find", HTMLInputElement);
const tiles = [...find(".catalogue").querySelectorAll("li")];

/** @param {string} text Without its case, accents, spaces and punctuation. */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

function narrow() {
  const words = field.value.split(/\s+/).map(plain).filter(Boolean);
  for (const tile of tiles) {
    const names = String(tile.dataset.names).split("|").map(plain);
    tile.hidden = !words.every((word) => names.some((name) => name.includes(word)));
    tile.querySelector(".also")?.toggleAttribute("hidden", !words.length);
  }
  setText(find("#found"), tiles.every(({ hidden }) => hidden) ? t("No game has that name.") : "");
}

field.addEventListener("input", narrow);
field.addEventListener("keydown", ({ key, isComposing }) => {
  if (key !== "Enter" || isComposing || !field.value) return;
  const first = tiles.find(({ hidden }) => !hidden);
  first?.querySelector("a")?.click();
});
// Back brings the field's text with it.
addEventListener("pageshow", narrow);
