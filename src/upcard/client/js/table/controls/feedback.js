// How the table answers a move: sounds, a streak that heats up, and a cheer for a feat.

import { setAttribute } from "../../dom.js";
import { formatNumber, t } from "../../i18n/index.js";
import { refusalText } from "../../i18n/refusals.js";
import { WASTE } from "../../rules/notation.js";
import { popText, sparkle } from "../effects.js";
import { hush, say, sound } from "../messages.js";
import { paced } from "../motion.js";
import { featOf } from "./feats.js";

/** @import { Position } from "../../rules/rules.js" */
/** @import { Table } from "../table.js" */
/** @import { Play } from "./index.js" */

/** A cheer comes as the card nears its place, and so never holds up its take-off. */
const CHEER_DELAY_MS = 110;
/** The streak at which each level of heat begins. */
const HEAT = [3, 6, 10];
/** @type {Record<number, string>} */
const PRAISE = { 5: t("Nice!"), 8: t("Great streak!"), 12: t("Superb!"), 16: t("Unstoppable!") };

/**
 * @param {Table} table
 * @param {Play} play
 */
export function giveFeedback(table, play) {
  play.on("change", hush);
  play.on("refusal", ({ reason }) => {
    say(refusalText(reason));
    sound("refusal");
  });
  play.on("step", ({ before, after }) => {
    sound("move", after.streak);
    setTimeout(() => cheer(table, before, after), paced(CHEER_DELAY_MS));
  });
  table.addEventListener("shown", () => {
    const streak = table.position?.streak;
    if (streak === undefined) return;
    setAttribute(table.pile(WASTE).element, "data-heat", String(heatOf(streak)));
  });
}

/**
 * @param {Table} table
 * @param {Position} before
 * @param {Position} after
 */
function cheer(table, before, after) {
  const { streak = 0 } = after;
  const feat = featOf(table.plan, before, after);
  if (feat) {
    const box = table.pile(feat.pile).topBox;
    sound("feat");
    sparkle(table.element, box, 14);
    popText(table.element, box, feat.text);
  } else if (heatOf(streak)) {
    const { box } = table.pile(WASTE);
    const above = { ...box, y: box.y - box.width * 0.7 };
    sparkle(table.element, box, 3 + 2 * heatOf(streak));
    popText(table.element, above, PRAISE[streak] ?? `×${formatNumber(streak)}`);
  }
}

/** @param {number} streak */
function heatOf(streak) {
  return HEAT.filter((start) => streak >= start).length;
}
