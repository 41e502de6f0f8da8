// What surrounds the cards: the clock, the balance, what is known of the deal, and which buttons work.

import { find, setText } from "../dom.js";
import { formatFacts, formatTime } from "../format.js";
import { LANGUAGE, t } from "../i18n/index.js";
import { dealLabel, gradeLabel, optionsLabel } from "../labels.js";
import { onSettingsChange, settings } from "../settings.js";
import { balanceOf, keepsBalance } from "../stats/figures.js";
import { allResults, gameOf } from "../stats/results.js";
import { onOtherTabs } from "../storage.js";
import { dialog, enableAction, onAction, openDialog } from "../table/actions.js";
import { showFigure } from "../table/figures.js";
import { onAttemptsChange } from "./attempts.js";

/** @import { Controller } from "./controller.js" */
/** @import { Pool } from "./pool.js" */
/** @import { Session } from "./session.js" */

const VERDICTS = {
  winnable: t("Winnable"),
  unwinnable: t("Unwinnable"),
  "not checked": t("Not checked"),
};

/**
 * @param {Session} session
 * @param {Pool} pool
 */
export function dealVerdict({ number, daily, verdict }, pool) {
  return daily || pool.find(number) ? "winnable" : (verdict ?? "not checked");
}

/**
 * @param {Controller} play
 * @param {Pool} pool
 */
function showDeal({ session, game }, pool) {
  const { number, attempt } = session;
  const verdict = dealVerdict(session, pool);
  const deal = pool.find(number);
  const par = deal?.par ?? attempt?.par;
  const facts = formatFacts([
    attempt && ((attempt.answer ?? attempt).ranked ? t("daily") : t("unranked")),
    gradeLabel(deal?.grade ?? attempt?.grade).toLocaleLowerCase(LANGUAGE),
    par && t("par {par}", { par }),
    optionsLabel(game),
  ]);
  find("#deal").dataset.verdict = verdict;
  setText(find("#deal-verdict"), VERDICTS[verdict]);
  setText(find("#deal-facts"), facts && ` · ${facts}`);
  const proof = deal?.shortest && t("the best possible");
  setText(find("#this-deal"), formatFacts([dealLabel(number), VERDICTS[verdict], facts, proof]));
}

/**
 * @param {Controller} play
 * @param {Pool} pool
 */
export function showStatus(play, pool) {
  const showTime = () => {
    find("#clock").classList.toggle("concealed", !settings.clock);
    if (play.dealt) showFigure("time", formatTime(play.session.shownMs));
  };
  setInterval(showTime, 250);
  onSettingsChange(showTime);

  const showFacts = () => {
    if (!play.dealt || play.session.sealed) return;
    showDeal(play, pool);
    enableAction("pause", !play.session.attempt);
  };
  play.on("facts", showFacts);
  onAttemptsChange(showFacts);
  play.on("change", ({ cause }) => {
    const { cursor, moves, canUndo } = play.session;
    if (cause === "deal" || cause === "resume") showFacts();
    enableAction("undo", canUndo);
    enableAction("restart", canUndo);
    enableAction("redo", cursor < moves.length);
    showTime();
  });
  if (keepsBalance(play.game)) showBalance(play);

  onAction("pause", () => {
    if (!play.live || play.session.sealed) return;
    play.pause(true);
    openDialog("pause");
  });
  dialog("pause").addEventListener("close", () => play.pause(false));
}

/**
 * The sum of the scores of the other games with the same options.
 * @param {Session} session
 */
export function earlierBalance({ id, game }) {
  return balanceOf(
    allResults().filter((result) => result.id !== id && gameOf(result)?.key === game.key),
  );
}

/** @param {Controller} play */
function showBalance(play) {
  let earlier = 0;
  const show = () => showFigure("balance", earlier + (play.position.score ?? 0));
  const recount = () => {
    if (!play.dealt) return;
    earlier = earlierBalance(play.session);
    show();
  };
  play.on("change", ({ cause }) => (cause === "deal" || cause === "resume" ? recount() : show()));
  onOtherTabs("result:", recount);
}
