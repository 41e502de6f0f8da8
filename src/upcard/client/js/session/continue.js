// The list of unfinished games, for the home page and the statistics.

import { element } from "../dom.js";
import { formatFacts, formatTime } from "../format.js";
import { t, tn } from "../i18n/index.js";
import { dealLabel, optionsLabel } from "../labels.js";
import { saveUrl } from "../links.js";
import { dailyDate, gameOf } from "../stats/played.js";
import { onOtherTabs } from "../storage.js";
import { allSaves, isUnfinished, SAVED } from "./saves.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Save } from "./saves.js" */

/**
 * Fill a section with the games, and keep it up to date.
 * @param {HTMLElement} section
 * @param {number} atFirst How many to show until the player asks for all.
 * @param {(save: Save) => Node | string} [picture] For the latest.
 * @returns {() => void} Shows them afresh.
 */
export function showContinue(section, atFirst, picture = () => "") {
  const list = element("ul", { class: "saves" });
  const more = element("button", { class: "button", type: "button" });
  let most = atFirst;
  const show = () => {
    const saves = allSaves().filter(isUnfinished);
    section.hidden = !saves.length;
    list.replaceChildren(...saves.slice(0, most).map(saveItem));
    if (saves.length) list.querySelector("a")?.prepend(picture(saves[0]));
    more.hidden = saves.length <= most;
    more.textContent = t("Show all {count}", { count: saves.length });
  };
  more.addEventListener("click", () => {
    most = Infinity;
    show();
    list.children[atFirst]?.querySelector("a")?.focus();
  });
  section.setAttribute("aria-labelledby", "continue-heading");
  section.replaceChildren(element("h2", { id: "continue-heading" }, t("Continue")), list, more);
  onOtherTabs(SAVED, show);
  show();
  return show;
}

/** @param {Save} save */
function saveItem({ played }) {
  const { start, count, ms } = played;
  const game = /** @type {Game} */ (gameOf(played));
  const deal = dealLabel(start.number ?? null, dailyDate(played));
  const progress = [tn("{count} move", "{count} moves", count), formatTime(ms)];
  const link = element(
    "a",
    { class: "panel", href: saveUrl(played) },
    element("b", {}, game.title),
    element("span", {}, formatFacts(progress)),
    element("small", {}, formatFacts([deal, optionsLabel(game)])),
  );
  return element("li", {}, link);
}
