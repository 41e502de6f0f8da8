// What a sealed game says. It is built here, so that other games' pages do without it.

import { ApiError, call } from "../api.js";
import { element, find, setText } from "../dom.js";
import { formatFacts, formatTime } from "../format.js";
import { t, tn } from "../i18n/index.js";
import { refusalReason } from "../session/reasons.js";
import { openDialog } from "../table/actions.js";
import { takeDeal } from "./calls.js";

/** @import { Clock } from "../session/clock.js" */
/** @import { Remote } from "./link.js" */

const title = element("h2", { id: "sealed-title" });
const body = element("div");
const note = element("p", { id: "sealed-note", role: "status" });
const buttons = element("div", { class: "buttons" });
const sheet = element(
  "dialog",
  { id: "sealed-dialog", class: "sheet", "aria-labelledby": "sealed-title" },
  ...[title, body, note, buttons],
);
const outage = element("p", { id: "outage", class: "notice", role: "status", hidden: "" });

find("#table").append(sheet);
find("#toast").after(outage);
// A game that is over has nothing behind its dialog to go back to.
sheet.addEventListener("close", () => sheet.dataset.status === "playing" || openDialog("sealed"));

/** @param {string} text Empty once the server is back. */
export function showOutage(text) {
  outage.hidden = !text;
  setText(outage, text);
}

/**
 * @param {string} heading
 * @param {string} text
 * @param {boolean} undo Whether that is the way back.
 */
export function askToResign(heading, text, undo) {
  const back = undo ? button("undo", t("Undo"), true) : button("close", t("Keep playing"), true);
  show("playing", heading, [text], [back, button("resign", t("Give up"))]);
}

/**
 * @param {Remote} remote
 * @param {Clock} clock
 */
export async function showEnd({ id, contest, status, count, deal, deals, open }, clock) {
  /** @type {Record<string, string>} */
  const titles = { won: t("You won!"), expired: t("This contest has closed.") };
  const figures = () =>
    formatFacts([tn("{count} move", "{count} moves", count), formatTime(clock.ms)]);
  const more = open && deal < deals;
  const next = button("next-deal", t("Next deal"), true);
  next.addEventListener("click", () => goToDeal(contest, deal + 1));
  const standings = button("standings", t("Standings"), !more);
  standings.dataset.stays = "";
  const line = element("b", {}, figures());
  const texts = status === "stuck" ? [t("No card can move."), line] : [line];
  show(status, titles[status] ?? t("Game over"), texts, more ? [next, standings] : [standings]);
  const [own, board] = await Promise.all(
    [`/api/games/${id}`, `/api/contests/${contest}?limit=0`].map((path) =>
      call("GET", path).catch(() => null),
    ),
  );
  // The server's clock is the one that counts.
  if (own) clock.ms = own.ms;
  setText(line, figures());
  if (!board?.me) return;
  setText(note, t("Rank {rank} of {total}.", { rank: board.me.rank, total: board.total }));
}

/**
 * @param {string} contest
 * @param {number} deal
 */
async function goToDeal(contest, deal) {
  try {
    location.replace(await takeDeal(contest, { deal }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(note, refusalReason(error));
  }
}

/**
 * @param {string} status The game's.
 * @param {string} heading
 * @param {(Node | string)[]} paragraphs
 * @param {HTMLElement[]} choices
 */
function show(status, heading, paragraphs, choices) {
  sheet.dataset.status = status;
  setText(title, heading);
  body.replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
  buttons.replaceChildren(...choices);
  setText(note, "");
  openDialog("sealed");
  choices[0].focus();
}

/**
 * @param {string} action
 * @param {string} label
 */
function button(action, label, primary = false) {
  const look = primary ? "button primary" : "button";
  return element("button", { class: look, type: "button", "data-action": action }, label);
}
