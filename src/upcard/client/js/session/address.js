// What a game page's address asks for. It is read before the table is built, since options shape it.

import { isDate } from "../format.js";
import { formatList, t } from "../i18n/index.js";
import { refusalText } from "../i18n/refusals.js";
import { gameUrl, startFromUrl, startUrl } from "../links.js";
import { findGame, GAMES, optionsFromQuery } from "../rules/index.js";
import { RefusalError } from "../rules/refusal.js";
import { isDealNumber } from "../rules/rules.js";
import { findResult, gameOf } from "../stats/results.js";
import { lastChoice } from "./choice.js";
import { allSaves, currentSave, findSave, isUnfinished } from "./saves.js";
import { Session } from "./session.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Start } from "../rules/start.js" */
/** @import { Save } from "./saves.js" */

/**
 * @typedef {object} Request With none of the optional fields, it is for a new deal.
 * @property {Game} game With its options.
 * @property {Session} [session] To put on the table.
 * @property {boolean} [current] Whether it becomes the game that this page opens from now on.
 * @property {string} [url] The page's address from now on.
 * @property {string} [daily] A date, or empty for today.
 * @property {string} [replay]
 * @property {string} [sealed] The id of a contest's game. With `review`, it is to be reviewed.
 * @property {string} [review]
 * @property {string} [redirect]
 * @property {string} [refusal]
 */

/** What a query may hold besides options: our own names, and those that other sites append. */
const NOT_OPTIONS =
  /^(daily|sealed|replay|review|retry|save|new|cards|piles|redeals_used|base|lang|ref|utm_\w+|\w*clid|igsh\w*)$/;

/**
 * @param {Game} plain The page's game, with the default options.
 * @param {string} path From the site's root.
 * @param {URLSearchParams} query
 * @param {string} [pinned] The id of the game that this entry of the history last showed.
 * @returns {Request}
 */
export function readAddress(plain, path, query, pinned) {
  const refusal = whyNotOptions(plain, query);
  if (refusal) return { game: plain, refusal };
  const game = findGame(plain.name, optionsFromQuery(plain, query));
  const [, name, number] = path.toLowerCase().split("/");
  const [daily, replay, review, id] = ["daily", "replay", "review", "save"].map((key) =>
    query.get(key),
  );
  const sealed = query.get("sealed");
  if (sealed !== null) return { game: plain, sealed, review: review ?? undefined };
  if (replay !== null) return { game: plain, replay };
  if (review !== null) return reviewRequest(game, review);
  if (daily !== null) return dailyRequest(game, daily);
  if (id !== null) return continueRequest(game, id);
  const again = sessionOf(plain, findSave(pinned));
  if (again) return { game: again.game, session: again };
  try {
    const start = startFromUrl(number, query);
    if (start) return startRequest(game, start, query);
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    const reason = refusalText(error.refusal);
    return { game, refusal: t("No game can start from this link. {reason}", { reason }) };
  }
  if (query.has("new")) return { game };
  const variant = name === plain.family && game.key === plain.key && lastVariant(plain);
  if (variant && variant.name !== plain.name) return { game, redirect: gameUrl(variant) };
  return currentRequest(
    game,
    Object.keys(plain.choices).some((option) => query.has(option)),
  );
}

/**
 * @param {Game} game
 * @param {URLSearchParams} query
 */
function whyNotOptions({ choices }, query) {
  for (const [option, value] of query) {
    if (NOT_OPTIONS.test(option)) continue;
    if (!Object.hasOwn(choices, option)) {
      const options = formatList(Object.keys(choices));
      return options
        ? t("This game has no option “{option}”. It has: {options}.", { option, options })
        : t("This game has no options, so “{option}” cannot be set.", { option });
    }
    const allowed = choices[option].map(String);
    if (allowed.includes(value.toLowerCase())) continue;
    const values = formatList(allowed, "disjunction");
    return t("The option “{option}” cannot be “{value}”. It can be: {values}.", {
      option,
      value,
      values,
    });
  }
  return null;
}

/**
 * @param {Game} game
 * @param {string} review
 */
function reviewRequest(game, review) {
  const result = findResult(review);
  const played = (result && gameOf(result)) ?? game;
  if (played.name !== game.name) return { game, redirect: gameUrl(played, { review }) };
  return { game: played, review };
}

/**
 * @param {Game} game
 * @param {string} daily
 */
function dailyRequest(game, daily) {
  if (game.key !== game.name) return { game, refusal: t("A daily is played with no options.") };
  if (!game.daily) return { game, refusal: t("This game has no daily deal.") };
  if (daily && !isDate(daily)) {
    return { game, refusal: t("“{text}” is not a date. Write it as 2026-03-10.", { text: daily }) };
  }
  return { game, daily };
}

/**
 * @param {Game} game
 * @param {string} id
 * @returns {Request}
 */
function continueRequest(game, id) {
  const session = sessionOf(game, findSave(id));
  if (!session) return { game, refusal: t("This browser has no record of that game.") };
  return { game: session.game, session, current: true, url: gameUrl(session.game) };
}

/**
 * @param {Game} game
 * @param {Start} start
 * @param {URLSearchParams} query
 * @returns {Request}
 */
function startRequest(game, start, query) {
  if (start.number !== undefined && !isDealNumber(game, start.number)) {
    return { game, refusal: t("No deal has that number.") };
  }
  const fresh = new Session(game, start);
  if (Object.values(fresh.position.piles).some(({ cards }) => cards.some(({ rank }) => !rank))) {
    return { game, refusal: t("A link must name every card, face down or not.") };
  }
  const url = startUrl(game, start);
  const same = allSaves().filter(
    (save) => isCasual(save, game) && save.moves && startUrl(game, save.start) === url,
  );
  const own = same.find((save) => save.id === currentSave(game.name)?.id) ?? same[0];
  const saved = query.has("retry") || query.has("new") ? null : Session.fromSave(own);
  return { game, session: saved ?? fresh, current: query.has("new"), url };
}

/**
 * @param {Game} game
 * @param {boolean} exact Whether the address names its options.
 * @returns {Request}
 */
function currentRequest(game, exact) {
  const current = currentSave(game.name);
  const fitting = (/** @type {Save} */ save) => isCasual(save, game) && isUnfinished(save);
  const other = exact && !(current && isCasual(current, game));
  const session = Session.fromSave(other ? allSaves().find(fitting) : current);
  if (session) return { game: session.game, session, url: gameUrl(session.game) };
  return { game: exact ? game : findGame(game.name, lastChoice(game).options) };
}

/**
 * The variant that a family's plain name opens: the one last played.
 * @param {Game} game
 */
function lastVariant({ family }) {
  const latest = allSaves().find(
    (save) => GAMES.get(save.game)?.family === family && currentSave(save.game)?.id === save.id,
  );
  return latest && GAMES.get(latest.game);
}

/**
 * @param {Save} save
 * @param {Game} game
 */
function isCasual(save, game) {
  return !save.daily && gameOf(save)?.key === game.key;
}

/**
 * @param {Game} game
 * @param {Save | null} save
 */
function sessionOf(game, save) {
  return save?.game === game.name ? Session.fromSave(save) : null;
}
