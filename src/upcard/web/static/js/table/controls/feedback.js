// How the table answers a move: sounds, a streak that heats up, and a cheer for a feat.

import { setAttribute } from "../../dom.js";
import { WASTE } from "../../rules/notation.js";
import { popText, sparkle } from "../effects.js";
import { hush, say } from "../messages.js";
import { paced } from "../motion.js";
import { sounds } from "../sound.js";

/** @import { Feat } from "../../rules/rules.js" */
/** @import { Controller } from "../../session/controller.js" */

/** A cheer comes as the card nears its place, and so never holds up its take-off. */
const CHEER_DELAY_MS = 110;
/** The streak at which each level of heat begins. */
const HEAT = [3, 6, 10];
/** @type {Record<number, string>} */
const PRAISE = { 5: "Nice!", 8: "Great run!", 12: "Superb!", 16: "Unstoppable!", 20: "Legendary!" };

/** @param {Controller} play */
export function giveFeedback(play) {
  const { board, rules } = play;
  play.on("change", hush);
  play.on("refusal", ({ reason }) => {
    say(reason);
    sounds.refusal();
  });

  board.addEventListener("shown", () => {
    const streak = board.position?.streak;
    if (streak === undefined) return;
    const waste = board.pile(WASTE);
    waste.caption(streak > 1 ? `Streak ${streak}` : "");
    setAttribute(waste.element, "data-heat", String(heatOf(streak)));
  });

  play.on("step", ({ before, after }) => {
    sounds.move(after.streak ?? 0);
    setTimeout(() => cheer(after.streak ?? 0, rules.feat?.(before, after)), paced(CHEER_DELAY_MS));
  });

  /**
   * @param {number} streak
   * @param {Feat | null} [feat]
   */
  function cheer(streak, feat) {
    if (feat) {
      const box = board.pile(feat.pile).topBox;
      sounds.feat();
      sparkle(board.element, box, 14);
      popText(board.element, box, feat.text);
    } else if (heatOf(streak)) {
      const box = board.pile(WASTE).box;
      sparkle(board.element, box, 3 + 2 * heatOf(streak));
      popText(
        board.element,
        { ...box, y: box.y - box.width * 0.7 },
        PRAISE[streak] ?? `×${streak}`,
      );
    }
  }
}

/** @param {number} streak */
function heatOf(streak) {
  return HEAT.filter((start) => streak >= start).length;
}
