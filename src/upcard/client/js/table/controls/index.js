// Makes a table playable: by finger, mouse, keyboard and screen reader. Unlike the table itself,
// the controls ask the rules.

import { connectDialogs } from "../actions.js";
import { showFigures } from "../figures.js";
import { onceMoving } from "../motion.js";
import { Pointer } from "../pointer.js";
import { announceMoves, labelCards } from "./access.js";
import { giveFeedback } from "./feedback.js";
import { MoveInput } from "./input.js";
import { Keyboard } from "./keyboard.js";
import { teach } from "./lessons.js";
import { connectSettings } from "./preferences.js";

/** @import { Refusal } from "../../rules/refusal.js" */
/** @import { Game, Position } from "../../rules/rules.js" */
/** @import { Grip, Table } from "../table.js" */

/**
 * @typedef {object} PlayEvents
 * @property {{cause: string, from: number}} change The position is new; `from` is the old cursor.
 * @property {{before: Position, after: Position}} step The table has begun to show one move.
 * @property {{cause: string}} settle The table has caught up.
 * @property {{reason: Refusal}} refusal
 */

/**
 * @typedef {object} Play The game behind the table.
 * @property {Game} game
 * @property {Position} position
 * @property {{positions: Position[], moves: string[], cursor: number}} session
 * @property {boolean} live Whether the player can act on the cards.
 * @property {string | null} suggested A tap on this move's card plays it.
 * @property {(move: string) => unknown} move Plays it, or refuses it.
 * @property {(reason: Refusal, grip?: Grip) => void} refuse
 * @property {() => void} catchUp Shows the true position at once.
 * @property {<Type extends keyof PlayEvents>(type: Type, listener: (detail: PlayEvents[Type]) => void) => void} on
 */

/**
 * @param {Table} table
 * @param {Play} play
 */
export function connectControls(table, play) {
  const input = new MoveInput(table, play);
  table.addEventListener("shown", () =>
    onceMoving(() => table.position && showFigures(table.plan, table.position)),
  );
  labelCards(table, play.game);
  announceMoves(table, play);
  new Pointer(table, input);
  new Keyboard(table, play, input);
  giveFeedback(table, play);
  teach(table, play);
  connectDialogs();
  connectSettings();
  return input;
}
