// The figures on the statistics page: a card for each game and set of options that was played.

import { find, setText } from "../dom.js";
import { formatTime } from "../format.js";
import { formatNumber } from "../i18n/index.js";
import { optionsLabel } from "../labels.js";
import { gameUrl } from "../links.js";
import { figuresOf, formatRate, NO_FIGURE } from "./figures.js";
import { keepsBalance } from "./played.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Summary } from "./summary.js" */

/**
 * @param {Map<string, {game: Game, games: Summary[]}>} groups By the game's key.
 */
export function showScorecards(groups) {
  for (const { game } of groups.values()) addCard(game);
  for (const card of find(".scorecards").querySelectorAll("li")) {
    const { game, games = [] } = groups.get(card.dataset.game ?? "") ?? {};
    card.hidden = !games.length;
    const { won } = showFigures(card, games, game);
    card.style.setProperty("--won", String(won / (games.length || 1)));
  }
}

/**
 * @param {HTMLElement} within
 * @param {Summary[]} games
 * @param {Game} [game] Where they are all of one.
 */
export function showFigures(within, games, game) {
  const counts = figuresOf(games);
  /** @type {Record<string, string | number | null | undefined>} */
  const figures = {
    ...counts,
    rate: formatRate(counts.won, counts.played),
    bestTime: counts.bestTime === null ? null : formatTime(counts.bestTime),
    balance: game && keepsBalance(game) ? counts.balance : undefined,
  };
  for (const place of within.querySelectorAll("dd")) {
    const figure = figures[place.dataset.figure ?? ""];
    setText(place, typeof figure === "number" ? formatNumber(figure) : (figure ?? NO_FIGURE));
    place.parentElement?.toggleAttribute("hidden", figure === undefined);
  }
  return counts;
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
