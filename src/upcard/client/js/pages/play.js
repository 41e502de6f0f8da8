// The game page: joins the rules, the table and everything around them.

import "../session/migration.js";
import { Diversion } from "../coach/diversion.js";
import { Coach } from "../coach/index.js";
import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { dailyUrl, startUrl } from "../links.js";
import { findGame } from "../rules/index.js";
import { readAddress } from "../session/address.js";
import { keepSaving } from "../session/autosave.js";
import { Controller } from "../session/controller.js";
import { Dealer } from "../session/dealer.js";
import { Endings } from "../session/ending.js";
import { Pool } from "../session/pool.js";
import { refuseAddress } from "../session/refusal.js";
import { makeCurrent } from "../session/saves.js";
import { share } from "../session/share.js";
import { showStatus } from "../session/status.js";
import { onAction } from "../table/actions.js";
import { connectControls } from "../table/controls/index.js";
import { Table } from "../table/table.js";
import { pagePath } from "../url.js";

/** @import { Request } from "../session/address.js" */
/** @import { Session } from "../session/session.js" */

const page = find("#table");
const pinned = history.state?.save;
const query = new URLSearchParams(location.search);
const request = readAddress(findGame(page.dataset.game ?? ""), pagePath(), query, pinned);

const { game } = request;
const table = new Table(find(".felt"), game);
const play = new Controller(game, table);
const pool = new Pool(game, "pool" in find("#deal-dialog form").dataset);
// A casual game never turns into a daily, so a first visit does without that code.
const mayBeDaily = request.daily !== undefined || request.review || request.session?.daily;
const daily = mayBeDaily ? new (await import("../session/daily.js")).Daily(play, pool) : null;
const diversion = new Diversion(play);
const input = connectControls(table, diversion);

onAction("undo", () => play.undo());
onAction("redo", () => play.redo());

if (request.redirect) {
  location.replace(request.redirect);
} else {
  await open(request);
  page.dataset.ready = "";
}

/** All that a sealed game does without: saves, new games, links and the coach. */
function connectOpenPlay() {
  keepSaving(play);
  const endings = new Endings(play, pool);
  const dealer = new Dealer(play, pool);
  const coach = new Coach({ play, pool, input, endings, diversion });
  showStatus(play, pool);
  onAction("restart", () => {
    const attempt = play.live && play.session.attempt;
    if (attempt && attempt.state !== "playing") daily?.offer();
    else play.restart();
  });
  onAction("link", () => {
    if (!play.dealt) return;
    const { attempt, start } = play.session;
    const url = attempt ? dailyUrl(game.name, attempt.date) : startUrl(game, start);
    share(t("Link to this deal"), location.origin + url);
  });
  return { dealer, coach };
}

/** @param {Request} request */
async function open({ refusal, replay, review, sealed, daily: date, session, current, url }) {
  if (sealed !== undefined) {
    const coach = review === undefined ? null : connectOpenPlay().coach;
    return (await import("../contests/index.js")).openSealed(play, pool, sealed, coach);
  }
  const { dealer, coach } = connectOpenPlay();
  if (refusal) return refuseAddress(refusal);
  if (replay !== undefined) return (await import("../viewer/replay.js")).watchReplay(play, replay);
  if (review !== undefined) return coach.reviewResult(review);
  // The win dialog needs the par, and a daily needs the day. All else can show at once.
  if (date !== undefined || session?.won) await pool.load();
  if (date !== undefined) return daily?.open(date, pinned);
  if (session) begin(session, current, url);
  else await dealer.deal();
  if (pool.stale) await pool.load();
  if (pool.find(play.session.number)) play.learn({ verdict: "winnable" });
}

/**
 * @param {Session} session
 * @param {boolean} [current]
 * @param {string} [url]
 */
function begin(session, current, url) {
  if (session.attempt) return daily?.resume(session);
  if (url) history.replaceState(null, "", url + location.hash);
  if (current) session.touched = Date.now();
  play.begin(session, session.moves.length ? "resume" : "deal");
  if (current) makeCurrent({ id: session.id, game: game.name });
}
