// The figures on the statistics page: a card for each game and set of options that was played.

import { find, setText } from "../dom.js";
import { formatTime } from "../format.js";
import { formatNumber } from "../i18n/index.js";
import { optionsLabel } from "../labels.js";
import { gameUrl } from "../links.js";
import { balanceOf, figuresOf, formatRate, keepsBalance, NO_FIGURE } from "./figures.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Result } from "./results.js" */

/**
 * @param {Map<string, {game: Game, results: Result[]}>} groups By the game's key.
 * @param {Set<string>} inPlay
 */
export function showScorecards(groups, inPlay) {
  for (const { game } of groups.values()) addCard(game);
  for (const card of find(".scorecards").querySelectorAll("li")) {
    const { game, results = [] } = groups.get(card.dataset.game ?? "") ?? {};
    const won = results.filter((result) => result.won).length;
    card.hidden = !results.length;
    card.style.setProperty("--won", String(won / (results.length || 1)));
    showFigures(card, results, inPlay, game);
  }
}

/**
 * @param {HTMLElement} within
 * @param {Result[]} results
 * @param {Set<string>} inPlay
 * @param {Game} [game] Where they are all of one.
 */
export function showFigures(within, results, inPlay, game) {
  const counts = figuresOf(results, inPlay);
  /** @type {Record<string, string | number | null | undefined>} */
  const figures = {
    ...counts,
    rate: formatRate(counts.won, counts.played),
    bestTime: counts.bestTime === null ? null : formatTime(counts.bestTime),
    balance: game && keepsBalance(game) ? balanceOf(results) : undefined,
  };
  for (const place of within.querySelectorAll("dd")) {
    const figure = figures[place.dataset.figure ?? ""];
    setText(place, typeof figure === "number" ? formatNumber(figure) : (figure ?? NO_FIGURE));
    place.parentElement?.toggleAttribute("hidden", figure === undefined);
  }
}

/** @param {Game} game */
function addCard(game) {
  const selector = `.scorecards [data-game="${game.key}"]`;
  if (document.querySelector(selector)) return;
  const plain = find(`.scorecards [data-game="${game.name}"]`);
  const card = /** @type {HTMLElement} */ (plain.cloneNode(true));
  card.dataset.game = game.key;
  plain.after(card);
  find(`${selector} a`, HTMLAnchorElement).href = gameUrl(game);
  setText(find(`${selector} .options`), optionsLabel(game));
}
