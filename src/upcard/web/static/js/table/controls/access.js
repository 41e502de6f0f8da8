// Names and roles for what is on the board, and announcements of what happens on it.

import { setAttribute } from "../../dom.js";
import { capitalised } from "../../format.js";
import { cardWords } from "../../rules/cards.js";
import { whyNotLift } from "../../rules/rules.js";
import { announce } from "../messages.js";
import { moveWords, pileLabel, turnedUpWords } from "../words.js";

/** @import { Pile } from "../../rules/piles.js" */
/** @import { Position } from "../../rules/rules.js" */
/** @import { PileView } from "../pile.js" */
/** @import { Controller } from "../../session/controller.js" */

/** @param {Controller} play */
export function describeTable(play) {
  const { board } = play;
  /** @type {Map<PileView, Pile>} */
  const labelled = new Map();
  board.addEventListener("shown", () => {
    const position = /** @type {Position} */ (board.position);
    const captions = play.rules.captions?.(position) ?? {};
    for (const view of board.piles.values()) {
      // A column's labels depend on its own cards alone, and columns hold most of the cards.
      const pile = position.piles[view.name];
      if (view.kind === "column" && labelled.get(view) === pile) continue;
      labelled.set(view, pile);
      labelPile(play, position, view, captions[view.name]);
    }
  });
  play.on("change", ({ cause, from }) => {
    const { cursor } = play.session;
    if (cause === "move" || cause === "redo") return announce(movesWords(play, from));
    const where = cursor ? `At move ${cursor}.` : "At the deal.";
    const news = cause === "deal" ? `New game of ${play.game.title}.` : where;
    const waste = play.position.piles.w?.cards.at(-1);
    const showing = waste ? ` The waste shows the ${cardWords(waste)}.` : "";
    announce((cause === "undo" ? `Undid ${stepWords(play, cursor)}.` : news) + showing);
  });
}

/**
 * @param {Controller} play
 * @param {number} index
 */
function stepWords({ board, session, rules }, index) {
  return moveWords(board, session.positions[index], session.moves[index], rules.pairs);
}

/**
 * @param {Controller} play
 * @param {number} from
 */
function movesWords(play, from) {
  const { board, session, position, rules } = play;
  const before = session.positions[from];
  const followers = session.moves.slice(from + 1, session.cursor);
  const followed = followers.map((_, index) => stepWords(play, from + 1 + index));
  return [
    `${capitalised(stepWords(play, from))}.`,
    followed.length && !session.won ? `Then ${followed.join(", ")}.` : "",
    rules.feat?.(before, position)?.text,
    turnedUpWords(board, before, position),
    (position.streak ?? 0) > 2 ? `Streak ${position.streak}.` : "",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Controller} play
 * @param {Position} position
 * @param {PileView} view
 * @param {string} [caption]
 */
function labelPile({ rules }, position, view, caption) {
  const { cards } = position.piles[view.name];
  const label = pileLabel(view, position);
  const gone = view.kind === "place" && !cards.length;
  setAttribute(view.element, "role", gone ? null : "group");
  setAttribute(view.element, "aria-label", gone ? null : label);
  if (view.kind === "stock") asButton(view.slot, `Stock: ${caption}`);
  else asButton(view.slot, cards.length || gone ? null : label);

  for (const [index, { element, name }] of view.cards.entries()) {
    const size = cards.length - index;
    const readable = name !== "" && (view.kind === "column" || size === 1);
    const stuck = readable && whyNotLift(rules, position, view.name, size) !== null;
    const covered = stuck && view.kind === "place";
    asButton(element, readable ? cardWords(cards[index]) + (covered ? ", covered" : "") : null);
    // Dimmed: the cards that cannot be picked up where others in the same kind of pile can.
    const fixed = covered || (stuck && view.kind === "column");
    setAttribute(element, "aria-disabled", fixed ? "true" : null);
  }
}

/**
 * @param {HTMLElement} target
 * @param {string | null} label Null hides it from screen readers and from the keyboard.
 */
function asButton(target, label) {
  setAttribute(target, "role", label && "button");
  setAttribute(target, "aria-label", label);
  setAttribute(target, "aria-hidden", label ? null : "true");
  if (!label || !target.hasAttribute("tabindex")) setAttribute(target, "tabindex", label && "-1");
}
