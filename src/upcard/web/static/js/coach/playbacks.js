// The films that need no more than their moves: a solver's win, and a leaderboard replay.

import { capitalised, formatTime, plural } from "../format.js";
import { opening, play as playMove } from "../rules/rules.js";
import { moveWords } from "../table/words.js";
import { stepWords } from "./words.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Controller } from "../session/controller.js" */
/** @import { Film } from "../viewer/viewer.js" */

/** A replay keeps its player's timing within these bounds. */
const WAIT_MS = { least: 140, most: 1500 };

/**
 * @param {Controller} play
 * @param {Position} start
 * @param {{move: string, reason?: string}[]} steps
 * @returns {Film}
 */
export function solverFilm(play, start, steps) {
  const positions = [start];
  for (const [index, { move }] of steps.entries()) {
    positions.push(playMove(play.rules, positions[index], move));
  }
  return {
    title: "The solver’s win",
    positions,
    caption(index) {
      if (!index) return `It takes ${plural(steps.length, "move")}, and sees the hidden cards.`;
      return stepWords(play, positions[index - 1], steps[index - 1]);
    },
  };
}

/**
 * @param {Controller} play
 * @param {{name: string, date: string, number: number, moves: number, ms: number,
 *   events: [number, string][]}} replay
 * @returns {Film}
 * @throws {Error} For events that the rules refuse.
 */
export function replayFilm({ game, rules, board }, { name, date, number, moves, ms, events }) {
  const line = [{ position: opening(game, number), move: "" }];
  let cursor = 0;
  const scenes = events.map(([, event]) => {
    if (event !== "undo" && event !== "redo") {
      const position = playMove(rules, line[cursor].position, event);
      line.splice(cursor + 1, Infinity, { position, move: event });
    }
    cursor += event === "undo" ? -1 : 1;
    const crossed = event === "undo" ? cursor + 1 : cursor;
    const [before, { move }] = [line[crossed - 1].position, line[crossed]];
    return { position: line[cursor].position, before, move, event };
  });
  const times = [0, ...events.map(([time]) => time)];
  return {
    title: `Replay: ${name}`,
    positions: [line[0].position, ...scenes.map((scene) => scene.position)],
    counter: (index) => `Step ${index} of ${events.length} · ${formatTime(times[index])}`,
    wait: (index) =>
      Math.max(WAIT_MS.least, Math.min(WAIT_MS.most, times[index] - times[index - 1])),
    caption(index) {
      if (!index)
        return `The daily of ${date}, won in ${plural(moves, "move")} and ${formatTime(ms)}.`;
      const { position, before, move, event } = scenes[index - 1];
      const words = moveWords(board, before, move, rules.pairs);
      const told = capitalised(event === move ? words : `${event}: ${words}`);
      return rules.won(position) ? `${told}. Won!` : `${told}.`;
    },
  };
}
