// A contest's game on the ordinary table: no coach and no new game, but a way to give up.

import { ApiError, call } from "../api.js";
import { element, find, setText, svgElement } from "../dom.js";
import { formatFacts, formatTime } from "../format.js";
import { t, tn } from "../i18n/index.js";
import { STOCK } from "../rules/notation.js";
import { unseenCards } from "../rules/observation.js";
import { legalMoves } from "../rules/rules.js";
import { outlook } from "../session/ending.js";
import { refusalReason } from "../session/reasons.js";
import { refuseAddress } from "../session/refusal.js";
import { onAction } from "../table/actions.js";
import { fountain } from "../table/effects.js";
import { announce, say } from "../table/messages.js";
import { paced } from "../table/motion.js";
import { sounds } from "../table/sound.js";
import { contestUrl, takeDeal } from "./calls.js";
import { SealedGame } from "./sealed.js";
import { actionButton, Sheet } from "./sheet.js";

/** @import { Controller } from "../session/controller.js" */
/** @import { Remote } from "./sealed.js" */

/** Time to see a card before it goes home by itself, or before a dialog covers it. */
const LOOK_MS = { card: 320, loss: 700, win: 1500 };
const POSITIONS_A_SLICE = 40;

/**
 * To be called before the status listens, which must find each move's finality settled.
 * @param {Controller} play
 * @param {Remote} remote
 */
export function seatSealed(play, remote) {
  const sheet = new Sheet();
  const outage = element("p", { id: "outage", class: "notice", role: "status", hidden: "" });
  let timer = 0;
  const game = new SealedGame(play, remote, {
    onOutage(waiting) {
      outage.hidden = !waiting;
      setText(
        outage,
        waiting ? t("Waiting for the server. Your move is kept, and sent again.") : "",
      );
    },
    onElsewhere: () => say(t("This game has gone on elsewhere. Here is where it stands.")),
    onRefusal: (error) => refuseAddress(refusalReason(error)),
    onEnd() {
      const won = game.remote.status === "won";
      if (won) celebrate(play);
      clearTimeout(timer);
      setTimeout(() => showEnd(play, game.remote, sheet), paced(won ? LOOK_MS.win : LOOK_MS.loss));
    },
  });
  find("#notices").append(outage);
  arrangeControls(remote);

  /** @param {string} title @param {string} text @param {HTMLElement} wayBack */
  const offerToResign = (title, text, wayBack) =>
    sheet.open("playing", title, [text], [wayBack, actionButton("resign", t("Give up"))]);
  const keepPlaying = () => actionButton("close", t("Keep playing"), true);
  onAction("give-up", () => {
    offerToResign(t("Give up this deal?"), t("There is no second try."), keepPlaying());
  });
  onAction("resign", () => game.resign());
  onAction("standings", () => location.assign(contestUrl(remote.contest)));
  onAction("next-deal", async () => {
    try {
      location.replace(await takeDeal(remote.contest));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      sheet.tell(refusalReason(error));
    }
  });

  play.on("change", () => clearTimeout(timer));
  play.on("settle", ({ cause }) => {
    const { session } = play;
    if (!game.playing || session.awaitsCards || session.won || cause === "undo") return;
    const search = reasonForLoss(play);
    const searchOn = () => {
      for (let count = 0; count < POSITIONS_A_SLICE; count += 1) {
        const { done, value } = search.next();
        if (!done) continue;
        const wayBack = session.canUndo ? actionButton("undo", t("Undo"), true) : keepPlaying();
        return value && offerToResign(t("No useful move remains"), value, wayBack);
      }
      timer = setTimeout(searchOn);
    };
    timer = setTimeout(() => {
      if (cause !== "reveal" || !play.followUp()) searchOn();
    }, paced(LOOK_MS.card));
  });
  return game;
}

/**
 * While the stock has unseen cards, only the lack of any move proves a loss.
 * @param {Controller} play
 * @returns {Generator<void, string | null>}
 */
function* reasonForLoss({ rules, position }) {
  const blind = unseenCards(position).some((card) => position.piles[STOCK]?.cards.includes(card));
  if (blind && legalMoves(rules, position).length) return null;
  const found = yield* outlook(rules, position);
  return found?.lost ? found.reason : null;
}

/** @param {Remote} remote */
function arrangeControls({ deal, deals }) {
  find("#table").dataset.sealed = "";
  setText(find("#deal-verdict"), t("Contest"));
  const place = deals > 1 && t("Deal {deal} of {deals}", { deal, deals });
  setText(find("#deal-facts"), place ? ` · ${place}` : "");
  find("#deal").dataset.action = "standings";
  find("#deal").removeAttribute("aria-haspopup");
  const gone = ["choose-deal", "coach", "hint", "link", "new", "pause", "redo", "restart"];
  const old = `:is(.tools, #menu-dialog) :is(${gone.map((name) => `[data-action=${name}]`)})`;
  for (const button of document.querySelectorAll(old)) button.remove();
  document.querySelector("#menu-dialog nav.menu")?.remove();
  find(".tools [data-action=undo]").before(
    tool("give-up", t("Give up"), "M6 21V4h12l-3 4.5 3 4.5H6"),
    tool("standings", t("Standings"), "M9 20V6h6v14M3 20v-9h6M15 14h6v6H3"),
    tool("redo", t("Redo"), "m15 4 5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H14"),
  );
}

/**
 * @param {string} action
 * @param {string} label
 * @param {string} d The icon's path.
 */
function tool(action, label, d) {
  const picture = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return element(
    "button",
    { class: "tool", type: "button", "data-action": action },
    svgElement("svg", picture, svgElement("path", { d })),
    element("span", {}, label),
  );
}

/** @param {Controller} play */
function celebrate({ table, position }) {
  announce(tn("You won in {count} move.", "You won in {count} moves.", position.count));
  sounds.win();
  fountain(table.element);
}

/**
 * @param {Controller} play
 * @param {Remote} remote
 * @param {Sheet} sheet
 */
async function showEnd({ session }, { id, contest, status, count, deal, deals, open }, sheet) {
  const titles = { won: t("You won!"), expired: t("This contest has closed.") };
  const title = titles[/** @type {"won"} */ (status)] ?? t("Game over");
  const figures = () =>
    formatFacts([tn("{count} move", "{count} moves", count), formatTime(session.clock.ms)]);
  const more = open && deal < deals;
  const next = actionButton("next-deal", t("Next deal"), true);
  next.dataset.stays = "";
  const standings = actionButton("standings", t("Standings"), !more);
  standings.dataset.stays = "";
  const line = element("b", {}, figures());
  const texts = status === "stuck" ? [t("No card can move."), line] : [line];
  sheet.open(status, title, texts, more ? [next, standings] : [standings]);
  const [own, board] = await Promise.all(
    [`/api/games/${id}`, `/api/contests/${contest}?limit=0`].map((path) =>
      call("GET", path).catch(() => null),
    ),
  );
  // The server's clock is the one that counts.
  if (own) session.clock.ms = own.ms;
  setText(line, figures());
  if (board?.me)
    sheet.tell(t("Rank {rank} of {total}.", { rank: board.me.rank, total: board.total }));
}
