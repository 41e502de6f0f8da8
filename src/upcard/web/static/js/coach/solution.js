import { t, tn } from "../i18n/index.js";
import { play as playMove } from "../rules/rules.js";
import { stepWords } from "./words.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Playback } from "../viewer/viewer.js" */
/** @import { Play } from "./index.js" */
/** @import { Step } from "./plan.js" */

/**
 * The solver's win, for the viewer.
 * @param {Play} play
 * @param {Position} start
 * @param {Step[]} steps
 * @returns {Playback}
 */
export function solutionPlayback(play, start, steps) {
  const positions = [start];
  for (const [index, { move }] of steps.entries()) {
    positions.push(playMove(play.rules, positions[index], move));
  }
  const opening = tn(
    "It takes {count} move, and sees the hidden cards.",
    "It takes {count} moves, and sees the hidden cards.",
    steps.length,
  );
  return {
    title: t("The solver’s win"),
    positions,
    caption: (index) => (index ? stepWords(play, positions[index - 1], steps[index - 1]) : opening),
  };
}
