// The figures around the table: moves, time, score, streak, and what is known of the deal.

import { find, setText } from "../dom.js";
import { capitalised, formatTime } from "../format.js";
import { onSettingsChange, settings } from "../settings.js";
import { dialog, enableAction, onAction, openDialog } from "../table/actions.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Pool } from "./pool.js" */
/** @import { Session } from "./session.js" */

/**
 * The time to show. A daily's includes the time spent away, as the server's clock does.
 * @param {Session} session
 */
export function shownMs({ attempt, clock }) {
  if (!attempt) return clock.ms;
  if (attempt.finished) return attempt.answer?.ms ?? clock.ms;
  const away = Date.now() - attempt.began;
  return away < 86_400_000 ? Math.max(clock.ms, away) : clock.ms;
}

/**
 * @param {Controller} play
 * @param {Pool} pool
 */
export function showDeal({ session }, pool) {
  const { number, attempt } = session;
  const deal = pool.deals.get(number);
  const verdict = deal || attempt ? "winnable" : (session.verdict ?? "not checked");
  const par = deal?.par ?? attempt?.par;
  const daily = attempt?.coached && !attempt.finished ? "unranked" : "daily";
  const facts = [attempt ? daily : deal?.grade, par && `par ${par}`].filter(Boolean);
  const chip = find("#deal");
  chip.dataset.verdict = verdict;
  setText(find("#deal-verdict"), capitalised(verdict));
  setText(find("#deal-facts"), facts.map((fact) => ` · ${fact}`).join(""));
  const proof = deal?.shortest ? ", the best possible" : "";
  const about = par ? `${verdict}, par ${par}${proof}` : verdict;
  setText(find("#this-deal"), `On the table: deal ${number}, ${about}.`);
}

/**
 * Replace "not checked" on the shuffle being played.
 * @param {Controller} play
 * @param {Pool} pool
 * @param {"winnable" | "unwinnable"} verdict
 */
export function setDealVerdict(play, pool, verdict) {
  play.session.verdict = verdict;
  showDeal(play, pool);
}

/**
 * @param {Controller} play
 * @param {Pool} pool
 */
export function showStatus(play, pool) {
  const { board } = play;
  board.addEventListener("shown", () => {
    const position = /** @type {Position} */ (board.position);
    const captions = play.rules.captions?.(position) ?? {};
    for (const pile of board.piles.values()) pile.caption(captions[pile.name] ?? "");
    showFigure("moves", position.count);
    showFigure("score", position.score);
    showFigure("streak", position.streak);
    showFigure("best-streak", position.bestStreak);
    showFigure("redeals", position.redeals);
  });

  const showTime = () => {
    find("#clock").classList.toggle("concealed", !settings.clock);
    if (play.dealt) showFigure("time", formatTime(shownMs(play.session)));
  };
  setInterval(showTime, 250);
  onSettingsChange(showTime);

  play.on("change", ({ cause }) => {
    const { cursor, moves, attempt } = play.session;
    if (cause === "deal" || cause === "resume") showDeal(play, pool);
    enableAction("undo", cursor > 0);
    enableAction("restart", cursor > 0);
    enableAction("redo", cursor < moves.length);
    enableAction("pause", !attempt);
    showTime();
  });

  onAction("pause", () => {
    if (!play.live) return;
    play.pause(true);
    openDialog("pause");
  });
  dialog("pause").addEventListener("close", () => play.pause(false));
}

/**
 * @param {string} name
 * @param {number | string | undefined} value Undefined in a game that does not count it.
 */
function showFigure(name, value) {
  const figure = find(`[data-figure="${name}"]`);
  if (figure.hidden !== (value === undefined)) figure.hidden = value === undefined;
  setText(/** @type {Element} */ (figure.lastElementChild), String(value ?? ""));
}
