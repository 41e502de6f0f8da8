// The game page: joins the rules, the table and everything around them.

import { Coach } from "../coach/index.js";
import { find } from "../dom.js";
import { GAMES } from "../rules/index.js";
import { isDealNumber } from "../rules/rules.js";
import { Controller } from "../session/controller.js";
import { Daily } from "../session/daily.js";
import { Dealer } from "../session/dealer.js";
import { Endings } from "../session/ending.js";
import { flush } from "../session/outbox.js";
import { Pool } from "../session/pool.js";
import { keepSaving, savedDeal, unfinishedGame } from "../session/saves.js";
import { Session } from "../session/session.js";
import { share } from "../session/share.js";
import { showDeal, showStatus } from "../session/status.js";
import { onAction } from "../table/actions.js";
import { connectControls } from "../table/controls/index.js";
import { say } from "../table/messages.js";
import { Table } from "../table/table.js";

/** @import { Game } from "../rules/rules.js" */

const table = find("#table");
const game = /** @type {Game} */ (GAMES.get(table.dataset.game ?? ""));
const board = new Table(find(".felt"), game);
const play = new Controller(game, board);
const pool = new Pool(game);
const daily = new Daily(play, pool);
const endings = new Endings(play, pool);
const dealer = new Dealer(play, pool, endings);

keepSaving(play);
const hand = connectControls(board, play);
showStatus(play, pool);
const coach = new Coach(play, pool, hand);
onAction("undo", () => play.undo());
onAction("redo", () => play.redo());
onAction("restart", () =>
  play.live && play.session.attempt?.finished ? daily.offer() : play.restart(),
);
onAction("link", () => {
  if (!play.dealt) return;
  const { attempt, number } = play.session;
  const deal = attempt ? `?daily=${attempt.date}` : `/${number}`;
  share("Link to this deal", `${location.origin}/${game.name}${deal}`);
});

await openAddress();
table.dataset.ready = "";
flush();

/** Put on the table what the page's address asks for. */
async function openAddress() {
  const query = new URLSearchParams(location.search);
  if (await coach.openAddress(query)) return;
  const date = query.get("daily");
  if (date !== null) {
    await pool.load();
    return daily.open(date);
  }
  const linked = Number(location.pathname.split("/")[2] || 0);
  const named = isDealNumber(game, linked);
  // A retry passes over the save, and a reload then finds the new game.
  const retry = named && query.has("retry");
  if (retry) history.replaceState(null, "", location.pathname);
  const saved = retry ? undefined : named ? savedDeal(game, linked) : unfinishedGame(game);
  if (saved?.won) await pool.load();
  if (saved) play.begin(saved, "resume");
  else if (named) play.begin(new Session(game, linked), "deal");
  else await dealer.deal();
  if (linked !== 0 && !named) say("No deal has that number, so here is another.");
  if (pool.stale) await pool.load();
  showDeal(play, pool);
}
