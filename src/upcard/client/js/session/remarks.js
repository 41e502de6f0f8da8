// What an ending says beyond the result: a win's records, how close a loss was, and the offer of sound.

import { element, find, setText } from "../dom.js";
import { t, tn } from "../i18n/index.js";
import { opening } from "../rules/rules.js";
import { changeSettings, settings } from "../settings.js";
import { readSummaries } from "../stats/history.js";
import { honoursOf } from "../stats/honours.js";
import { device } from "../storage.js";
import { sound } from "../table/messages.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Controller } from "./controller.js" */

/** A loss that leaves no more than this share of the cards is told by how many those are. */
const CLOSE = 1 / 3;

/** @param {Controller} play */
export async function showHonours({ session }) {
  if (session.played.moves !== session.line.join(" ")) return;
  const honours = honoursOf(await readSummaries(), session.id);
  find("#win-honours").replaceChildren(...honours.map((honour) => element("li", {}, honour)));
}

/** @param {Controller} play */
export function showHowClose({ game: { tables }, game, position }) {
  /** @param {Position} at */
  const toClear = ({ piles }) =>
    Object.entries(piles)
      .filter(([name]) => tables.piles[name].must_clear)
      .reduce((count, [, { cards }]) => count + cards.length, -tables.spared);
  const [left, total] = [toClear(position), toClear(opening(game, 1))];
  const close = left <= total * CLOSE;
  const short =
    left === 1 ? t("One card short") : tn("{count} card short", "{count} cards short", left);
  const cleared = t("Cards cleared: {count} of {total}.", { count: total - left, total });
  setText(find("#loss-title"), close ? short : t("No useful move remains"));
  setText(find("#loss-cleared"), close ? "" : cleared);
}

/** @param {HTMLDialogElement} sheet The first ending of all has the switch, and no other. */
export function offerSound(sheet) {
  if (settings.sound || device.read("sound-offered")) return;
  device.write("sound-offered", {});
  const box = element("input", { type: "checkbox" });
  const offer = element("label", { id: "sound-offer", class: "switch" }, box, t("Play sounds"));
  box.addEventListener("change", () => {
    changeSettings({ sound: box.checked });
    sound("feat");
  });
  sheet.lastElementChild?.before(offer);
  sheet.addEventListener("close", () => offer.remove(), { once: true });
}
