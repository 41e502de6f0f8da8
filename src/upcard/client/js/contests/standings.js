// A contest's table of standings.

import { element, find, setText, svgElement } from "../dom.js";
import { formatFacts, formatTime } from "../format.js";
import { formatNumber, LOCALE, t } from "../i18n/index.js";
import { siteUrl } from "../url.js";
import { markProgress, movesOf, nameTag, outcomeOf, tieBreakOf, winsOf } from "./board.js";

/** @import { Board, Entry, ListedGame } from "./board.js" */

const DECIMAL_MARK = (0.1).toLocaleString(LOCALE)[1];

/**
 * @param {Board} board
 * @param {{limit: number, offset: number, coach: boolean}} view
 */
export function showStandings(board, { limit, offset, coach }) {
  const { entries, me, gone } = board;
  /** @param {Entry[]} these */
  const body = (these) => element("tbody", {}, ...these.flatMap((entry) => rowsOf(board, entry)));
  const parts = [
    me && me.rank <= offset && body([me]),
    body(entries),
    me && me.rank > offset + limit && body([me]),
    coach && coachRows(board),
  ];
  replaceIfChanged(find("#standings"), [
    find("#standings thead").cloneNode(true),
    ...parts.flatMap((part) => part || []),
  ]);
  showPager(board, limit, offset);
  find("#gone").hidden = !gone;
  const words = t("Players who saw these cards and are no longer listed: {count}", { count: gone });
  setText(find("#gone"), words);
}

/**
 * @param {string} game
 * @param {ListedGame[]} games
 */
export function gameLinks(game, games, query = "") {
  const links = games.map(({ id, deal, status }) => {
    const href = siteUrl(`/${game}?sealed=${id}${query}`);
    const label =
      status === "won" ? t("Deal {deal}: won", { deal }) : t("Deal {deal}: not won", { deal });
    const picture = { viewBox: "0 0 24 24", "aria-hidden": "true" };
    const icon = svgElement("svg", picture, svgElement("path", { d: "M8 5v14l11-7z" }));
    return element("a", { class: status, href, "aria-label": label }, icon, formatNumber(deal));
  });
  return element("span", { class: "game-links" }, ...links);
}

/**
 * A link that was put back would lose the focus, or the tap that is on its way.
 * @param {Element} holder
 * @param {Node[]} nodes
 */
export function replaceIfChanged(holder, nodes) {
  const old = holder.childNodes;
  if (old.length !== nodes.length || nodes.some((node, at) => !node.isEqualNode(old[at])))
    holder.replaceChildren(...nodes);
}

/**
 * @param {Board} board
 * @param {Entry} entry
 */
function rowsOf(board, entry) {
  const { rank, name, wins, moves, ms, left } = entry;
  const own = rank === board.me?.rank;
  const medal = rank <= 3 && entry.progress + entry.turned > 0 ? ` medal-${rank}` : "";
  // Tenths of a second are shown, since they can decide.
  const time = `${formatTime(ms)}${DECIMAL_MARK}${Math.floor(ms / 100) % 10}`;
  const won = wins === board.deals && winsOf(wins);
  const figures = board.order === "time" ? [time, movesOf(moves)] : [movesOf(moves), time];
  const loss = board.counts_progress ? [t("cleared"), tieBreakOf(board, entry)] : [];
  const row = element(
    "tr",
    { class: own ? "entry own" : "entry" },
    element("td", {}, element("span", { class: `rank${medal}` }, formatNumber(rank))),
    element(
      "th",
      { scope: "row" },
      nameTag(name),
      ...(own ? [" ", element("span", { class: "you" }, t("You"))] : []),
      ...detail(left && t("Left the group"), stillToPlay(board, entry)),
      ...(board.counts_progress ? [element("span", { class: "track" })] : []),
    ),
    element(
      "td",
      { class: "number" },
      element("b", {}, won || outcomeOf(board, entry)),
      ...(wins ? figures : loss).flatMap((it) => detail(it)),
    ),
  );
  return withGames(markProgress(row, board, entry), board, entry.games);
}

/** @param {Board} board */
function coachRows(board) {
  const { wins, moves, games } = board.coach;
  const row = element(
    "tr",
    {},
    element("td", {}, "–"),
    element("th", { scope: "row" }, t("Coach"), ...detail(stillToPlay(board, board.coach))),
    element("td", { class: "number" }, winsOf(wins), ...detail(wins > 0 && movesOf(moves))),
  );
  return element("tbody", { id: "coach-row" }, ...withGames(row, board, games));
}

/**
 * @param {Board} board
 * @param {{finished: number}} entry
 */
function stillToPlay({ phase, deals }, { finished }) {
  if (phase !== "open" || finished === deals) return "";
  if (deals === 1) return t("Playing");
  return t("Played {count} of {total}", { count: finished, total: deals });
}

/** @param {...unknown} facts */
function detail(...facts) {
  const text = formatFacts(facts);
  return text ? [element("small", { class: "detail" }, text)] : [];
}

/**
 * After the close, links to the games: one fits in the row, and more get a row of their own.
 * @param {HTMLElement} row
 * @param {Board} board
 * @param {ListedGame[]} games
 */
function withGames(row, { phase, game, deals }, games) {
  if (phase !== "closed") return [row];
  if (deals === 1) row.append(element("td", {}, gameLinks(game, games)));
  if (deals === 1 || !games.length) return [row];
  const links = element("td", { colspan: "2" }, gameLinks(game, games));
  return [row, element("tr", { class: "games" }, element("td"), links)];
}

/**
 * @param {Board} board
 * @param {number} limit
 * @param {number} offset
 */
function showPager({ total, me }, limit, offset) {
  const [page, pages] = [offset / limit + 1, Math.max(1, Math.ceil(total / limit))];
  const own = me ? Math.ceil(me.rank / limit) : page;
  /**
   * @param {number | false} to
   * @param {string} label
   * @param {string} arrow
   */
  const step = (to, label, arrow) =>
    to
      ? element("a", { class: "button step", href: `?page=${to}`, "aria-label": label }, arrow)
      : element("span", { class: "button step", "aria-hidden": "true" });
  const place = element("span", {}, t("Page {page} of {pages}", { page, pages }));
  if (own !== page) place.append(" · ", element("a", { href: `?page=${own}` }, t("Your page")));
  find("#pager").hidden = pages === 1 && page === 1;
  replaceIfChanged(find("#pager"), [
    step(page > 1 && Math.min(page - 1, pages), t("Previous page"), "‹"),
    place,
    step(page < pages && page + 1, t("Next page"), "›"),
  ]);
}
