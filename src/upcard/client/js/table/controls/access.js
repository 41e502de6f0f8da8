// Names and roles for what is on the table, and announcements of what happens on it.

import { setAttribute } from "../../dom.js";
import { cardWords } from "../../i18n/cards.js";
import { t } from "../../i18n/index.js";
import { WASTE } from "../../rules/notation.js";
import { whyNotLift } from "../../rules/rules.js";
import { captionOf } from "../captions.js";
import { announce } from "../messages.js";
import { moveWords, pileLabel, turnedUpWords } from "../words.js";
import { featOf } from "./feats.js";

/** @import { Pile } from "../../rules/piles.js" */
/** @import { Game, Position } from "../../rules/rules.js" */
/** @import { PileView } from "../pile.js" */
/** @import { Table } from "../table.js" */
/** @import { Play } from "./index.js" */

/** @typedef {Pick<Play, "game" | "position"> & Play["session"]} Moment */

/**
 * @param {Table} table
 * @param {Game} game
 */
export function labelCards(table, game) {
  const { accepts, lifts, place } = game.tables.piles[1];
  const run = lifts?.rule === "LinkedRun" ? lifts.link : null;
  const mixed = accepts?.rule === "Build" && lifts?.rule !== "FaceUpCards" && run !== accepts.link;
  // Shade helps where a card can look free to move and not be: in a shape, or in a mixed run.
  table.element.classList.toggle("dims", place !== null || mixed);
  /** @type {Map<PileView, {pile: Pile, free: boolean}>} */
  const labelled = new Map();
  table.addEventListener("shown", () => {
    const position = /** @type {Position} */ (table.position);
    for (const view of table.piles.values()) {
      // Most piles are as they were, and so are their labels. A stock's tells of the waste too.
      const pile = position.piles[view.name];
      const free = !whyNotLift(game.rules, position, view.name, 1);
      const last = labelled.get(view);
      if (last?.pile === pile && last.free === free && view.kind !== "stock") continue;
      labelled.set(view, { pile, free });
      labelPile(table, game, position, view);
    }
  });
}

/**
 * @param {Table} table
 * @param {Play} play
 */
export function announceMoves(table, play) {
  play.on("change", ({ cause, from }) => {
    const { game, position, session } = play;
    const { cursor, positions, moves } = session;
    const moment = { game, position, cursor, positions: [...positions], moves: [...moves] };
    const played = cause === "move" || cause === "redo";
    announce(() => {
      const sentences = played
        ? movesWords(table, moment, from)
        : arrivalWords(table, moment, cause);
      return sentences.filter(Boolean).join(" ");
    });
  });
}

/**
 * @param {Table} table
 * @param {Moment} moment
 * @param {string} cause
 */
function arrivalWords(table, { game, position, cursor, positions, moves }, cause) {
  const waste = position.piles[WASTE]?.cards.at(-1);
  const showing = waste?.rank ? t("The waste shows the {card}.", { card: cardWords(waste) }) : "";
  if (cause === "undo") {
    return [
      t("Undone: {move}", { move: moveWords(table, positions[cursor], moves[cursor]) }),
      showing,
    ];
  }
  if (cause === "reveal" && cursor) return [turnedUpWords(table, positions[cursor - 1], position)];
  if (cause === "deal") return [t("New game of {game}.", { game: game.title }), showing];
  return [cursor ? t("At move {count}.", { count: cursor }) : t("At the deal."), showing];
}

/**
 * @param {Table} table
 * @param {Moment} moment
 * @param {number} from
 */
function movesWords(table, { game, position, cursor, positions, moves }, from) {
  const told = moves.slice(from, game.rules.won(position) ? from + 1 : cursor);
  const { streak = 0 } = position;
  return [
    ...told.map((move, index) => moveWords(table, positions[from + index], move)),
    featOf(table.plan, positions[from], position)?.text,
    turnedUpWords(table, positions[from], position),
    streak > 2 ? t("Streak {count}", { count: streak }) : "",
  ];
}

/**
 * @param {Table} table
 * @param {Game} game
 * @param {Position} position
 * @param {PileView} view
 */
function labelPile({ plan }, { rules }, position, view) {
  const { cards } = position.piles[view.name];
  const label = pileLabel(view, position);
  const gone = view.kind === "place" && !cards.length;
  setAttribute(view.element, "role", gone ? null : "group");
  setAttribute(view.element, "aria-label", gone ? null : label);
  if (view.kind === "stock") {
    asButton(view.slot, t("Stock: {state}", { state: captionOf(plan, position, "stock") }));
  } else asButton(view.slot, cards.length || gone ? null : label);

  for (const [index, { element, name }] of view.cards.entries()) {
    const size = cards.length - index;
    const readable = name !== "" && (view.kind === "column" || size === 1);
    const stuck = readable && whyNotLift(rules, position, view.name, size) !== null;
    const covered = stuck && view.kind === "place";
    const card = readable ? cardWords(cards[index]) : null;
    asButton(element, card && covered ? t("{card}, covered", { card }) : card);
    // The cards that cannot be picked up, where others in the same kind of pile can.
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
