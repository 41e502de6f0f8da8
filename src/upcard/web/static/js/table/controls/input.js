// The player's hand: turns taps, drops and key presses into moves.

import { bestMove } from "../../rules/assist.js";
import { cardWords } from "../../rules/cards.js";
import { asTarget, DRAW, formatMove, HOME, STOCK } from "../../rules/notation.js";
import { lead } from "../../rules/piles.js";
import { movesFrom, whyNot, whyNotLift } from "../../rules/rules.js";
import { settings } from "../../settings.js";
import { announce } from "../messages.js";
import { pileWords } from "../words.js";

/** @import { Grip } from "../table.js" */
/** @import { Controller } from "../../session/controller.js" */

export class MoveInput {
  /** @type {Grip | null} Cards picked up, waiting to be told where to go. */
  #held = null;
  #play;

  /** @param {Controller} play */
  constructor(play) {
    this.#play = play;
    play.on("change", () => this.release());
    play.board.addEventListener("shown", () => this.#held || this.release());
  }

  touch() {
    this.#play.catchUp();
  }

  /**
   * @param {Grip | null} grip
   * @param {{choosing: boolean}} how Whether the player wants to say where the cards go.
   */
  tap(grip, { choosing }) {
    const play = this.#play;
    if (!play.live || play.session.won) return;
    const held = this.#held;
    this.release();
    if (!grip) return;
    if (this.#isDraw(grip)) play.move(DRAW);
    else if (!held) this.#take(grip, choosing);
    else if (held.pile !== grip.pile) this.#putDown(held, grip, choosing);
    else if (held.size !== grip.size) this.#take(grip, choosing);
    else announce("Put back.");
  }

  /** @param {Grip} grip */
  lift(grip) {
    const { live, rules } = this.#play;
    if (!live || whyNotLift(rules, this.#play.position, grip.pile, grip.size)) return false;
    this.release();
    this.#markTargets(grip);
    return true;
  }

  /**
   * @param {Grip} grip
   * @param {string[]} piles
   */
  drop(grip, piles) {
    const play = this.#play;
    this.release();
    const moves = piles.map((pile) => moveOnto(grip, pile));
    const move = moves.find((text) => !whyNot(play.rules, play.position, text)) ?? moves[0];
    if (move) play.move(move);
  }

  /** @returns {boolean} Whether anything was held. */
  release() {
    const held = this.#held;
    this.#held = null;
    this.#play.board.mark("held");
    this.#play.board.mark("target");
    return held !== null;
  }

  /** @param {Grip} grip */
  #isDraw({ pile, size }) {
    const { cards, down } = this.#play.position.piles[pile];
    return pile === STOCK && (size === 0 || size > cards.length - down);
  }

  /**
   * @param {Grip} grip
   * @param {boolean} choosing
   */
  #take(grip, choosing) {
    const play = this.#play;
    const { rules, position } = play;
    const { pile, size } = grip;
    if (!size) return;
    const reason = whyNotLift(rules, position, pile, size);
    if (reason) return play.refuse(reason, grip);

    const moves = movesFrom(rules, position, pile, size);
    const picking = (choosing || settings.tap === "pick") && moves.length > 1;
    // A stray tap must not fetch a card back from home.
    const fetching = pile.startsWith(HOME) && moves.length > 0;
    const pairing = rules.pairs && moves[0]?.target !== HOME;
    if (picking || fetching || pairing) return this.#hold(grip);
    const hinted = moves.map(formatMove).find((move) => move === play.suggested);
    const best = hinted ?? bestMove(rules, position, pile, size);
    if (best) play.move(best);
    else play.refuse(rules.whyStranded(position, pile, size), grip);
  }

  /** @param {Grip} grip */
  #hold(grip) {
    const { board, position } = this.#play;
    this.#held = grip;
    board.mark("held", [grip]);
    const targets = this.#markTargets(grip).map((pile) => pileWords(board.pile(pile)));
    const where = targets.length ? `It can go to ${targets.join(", ")}.` : "Nothing takes it.";
    announce(`Holding the ${cardWords(lead(position.piles[grip.pile], grip.size))}. ${where}`);
  }

  /**
   * @param {Grip} held
   * @param {Grip} onto
   * @param {boolean} choosing
   */
  #putDown(held, onto, choosing) {
    const play = this.#play;
    const { rules, position } = play;
    const move = moveOnto(held, onto.pile);
    // Picking another card that is free to pair is a change of mind, not a mistake.
    const another = rules.pairs && !whyNotLift(rules, position, onto.pile, onto.size);
    if (another && whyNot(rules, position, move)) this.#take(onto, choosing);
    else play.move(move);
  }

  /**
   * @param {Grip} grip
   * @returns {string[]} The piles that would take the cards.
   */
  #markTargets({ pile, size }) {
    const { board, rules, position } = this.#play;
    const ownHome = HOME + lead(position.piles[pile], size).suit;
    const piles = movesFrom(rules, position, pile, size).map(({ target }) =>
      board.piles.has(target) ? target : ownHome,
    );
    // Spotting the pairs is the game, so there the table does not point them out.
    board.mark("target", rules.pairs ? [] : piles.map((name) => board.topOf(name)));
    return piles;
  }
}

/**
 * @param {Grip} grip
 * @param {string} pile
 */
function moveOnto({ pile: source, size }, pile) {
  return formatMove({ source, target: asTarget(pile), size });
}
