// The room's big screen: the lobby, a lane for each player, and then the result and the season.

import { call } from "../api.js";
import { markProgress, nameTag, outcomeOf, tieBreakOf, winnerWords } from "../contests/board.js";
import { contestUrl } from "../contests/calls.js";
import { element, find, setText } from "../dom.js";
import { formatNumber } from "../i18n/index.js";
import { Running } from "./running.js";

/** @import { Board } from "../contests/board.js" */

/** The result stays for at least this long, before the screen goes on to the next race. */
const RESULT_MS = 15_000;
const SEASON_ROWS = 8;
const LEAST_ROWS = 7;

const contest = new Running(draw);
const lanes = find("#lanes");
let closed = false;

contest.start("/screen");
keepAwake();
document.addEventListener("visibilitychange", keepAwake);

/** @param {Board} board */
function draw(board) {
  const { entries } = board;
  const columns = Math.max(1, Math.ceil(Math.sqrt(entries.length / 12)));
  const rows = Math.max(LEAST_ROWS, Math.ceil(entries.length / columns));
  lanes.style.setProperty("--columns", String(columns));
  lanes.style.setProperty("--rows", String(rows));
  // A lane stays its player's, and slides to its new place.
  const unused = /** @type {HTMLElement[]} */ ([...lanes.children]);
  for (const [at, entry] of entries.entries()) {
    const known = unused.findIndex((lane) => lane.dataset.name === entry.name);
    const lane = known < 0 ? lanes.appendChild(newLane(entry.name)) : unused.splice(known, 1)[0];
    lane.style.setProperty("--column", String(Math.floor(at / rows)));
    lane.style.setProperty("--row", String(at % rows));
    setText(lane.children[0], formatNumber(entry.rank));
    // A lane has room for one figure, and 0% would not explain its place.
    const tieBreak = entry.progress === 0 && tieBreakOf(board, entry);
    setText(lane.children[2], tieBreak || outcomeOf(board, entry));
    markProgress(lane, board, entry);
  }
  for (const lane of unused) lane.remove();
  setText(find("#winner"), winnerWords(board));
  if (board.phase === "closed" && !closed) showResult(board);
  return {};
}

/** @param {string} name */
function newLane(name) {
  return element("li", { "data-name": name }, element("i"), nameTag(name), element("b"));
}

/** @param {Board} board */
async function showResult({ group }) {
  closed = true;
  const onward = setInterval(() => {
    if (!contest.next) return;
    clearInterval(onward);
    location.assign(`${contestUrl(contest.next.id)}/screen`);
  }, RESULT_MS);
  if (!group) return;
  const path = `/api/groups/${group}/season?limit=${SEASON_ROWS}`;
  /** @type {{entries: {rank: number, name: string, points: number}[]}} */
  const { entries } = await call("GET", path).catch(() => ({ entries: [] }));
  const rows = entries.map(({ rank, name, points }) => {
    const [place, sum] = [rank, points].map(formatNumber);
    return element("li", {}, element("i", {}, place), nameTag(name), element("b", {}, sum));
  });
  find("#season ol").replaceChildren(...rows);
  find("#season").hidden = !rows.length;
}

/** Nobody touches this page for minutes. Only HTTPS has the means. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
