// Today's practice, the streak and the rating, as the home page and the practice page show them.

import { find, setText } from "../dom.js";
import { formatFacts } from "../format.js";
import { formatNumber, t, tn } from "../i18n/index.js";
import { puzzleUrl, ROUND, readToday } from "../practice/today.js";
import { findGame } from "../rules/index.js";
import { NO_FIGURE } from "../stats/figures.js";
import { onOtherTabsGames } from "../stats/history.js";

/** @import { Today } from "../practice/today.js" */

/** @param {(today: Today) => void} also Shows the rest of the page, now and after each change. */
export async function followToday(also) {
  const show = async () => {
    const today = await readToday();
    showToday(today);
    also(today);
  };
  onOtherTabsGames(show);
  // A page that was left open overnight.
  document.addEventListener("visibilitychange", () => document.hidden || show());
  await show();
}

/** @param {Today} today */
function showToday({ game, next, made, waiting, streak, daily, levelIn }) {
  const [{ title }, { rating, count }] = [findGame(game), levelIn(game)];
  const mistakes = waiting.length;
  find("#round", HTMLAnchorElement).href = next;
  setText(
    find("#round span"),
    formatFacts([
      made >= ROUND && t("Done for today"),
      made > 0 && made < ROUND && t("{index} of {total}", { index: made, total: ROUND }),
      mistakes ? tn("{count} mistake is waiting", "{count} mistakes are waiting", mistakes) : title,
    ]),
  );
  find("#daily-puzzle", HTMLAnchorElement).href = puzzleUrl(daily.game, "daily");
  const tried = daily.tried && (daily.tried.solved ? t("Solved!") : t("Tried"));
  setText(find("#daily-puzzle span"), formatFacts([findGame(daily.game).title, tried]));
  setText(find("#day-streak dd"), formatNumber(streak));
  setText(find("#puzzle-rating dd"), count ? formatNumber(rating) : NO_FIGURE);
}
