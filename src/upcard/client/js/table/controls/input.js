// Turns taps, drops and key presses into moves.

import { cardWords } from "../../i18n/cards.js";
import { formatList, t } from "../../i18n/index.js";
import { bestMove } from "../../rules/assist.js";
import { asTarget, DRAW, formatMove, HOME, STOCK } from "../../rules/notation.js";
import { lead } from "../../rules/piles.js";
import { movesFrom, whyNot, whyNotLift } from "../../rules/rules.js";
import { settings } from "../../settings.js";
import { announce } from "../messages.js";
import { pileWords } from "../words.js";

/** @import { Choosing } from "../pointer.js" */
/** @import { Grip, Table } from "../table.js" */
/** @import { Play } from "./index.js" */

/** By how many pixels a finger on such a card may have missed one that can be played. */
const DOUBT = { stranded: 5, fixed: 14 };

export class MoveInput {
  /** @type {Grip | null} Cards picked up, waiting to be told where to go. */
  #held = null;
  /** @type {Grip | null} */
  #lit = null;
  #table;
  #play;
  #rules;

  /**
   * @param {Table} table
   * @param {Play} play
   */
  constructor(table, play) {
    this.#table = table;
    this.#play = play;
    this.#rules = play.game.rules;
    play.on("change", () => this.release());
    table.addEventListener("shown", () => this.#held || this.release());
  }

  touch() {
    this.#play.catchUp();
  }

  /** @param {Grip} grip */
  doubt(grip) {
    if (!this.#play.live || this.#isDraw(grip)) return 0;
    const [rules, { position }, held] = [this.#rules, this.#play, this.#held];
    if (held && !whyNot(rules, position, moveOnto(held, grip.pile))) return 0;
    if (whyNotLift(rules, position, grip.pile, grip.size)) return DOUBT.fixed;
    return !held && movesFrom(rules, position, grip.pile, grip.size).length ? 0 : DOUBT.stranded;
  }

  /**
   * @param {Grip | null} grip
   * @param {Choosing} choosing
   */
  tap(grip, choosing) {
    const play = this.#play;
    if (!play.live || this.#rules.won(play.position)) return;
    const held = this.#held;
    if (!grip || (grip.pile === held?.pile && grip.size === held.size)) return this.putBack();
    this.release();
    if (this.#isDraw(grip)) play.move(DRAW);
    else if (held && held.pile !== grip.pile) this.#putDown(held, grip, choosing);
    else this.#take(grip, choosing);
  }

  /** @param {Grip} grip */
  lift(grip) {
    const play = this.#play;
    if (!play.live || whyNotLift(this.#rules, play.position, grip.pile, grip.size)) return false;
    this.release();
    this.#markTargets(grip);
    return true;
  }

  /**
   * Light the others of a card's rank, and the cards that it could go on.
   * @param {Grip | null} grip Null puts the lights out.
   * @returns {boolean} Whether that is a card in view.
   */
  light(grip) {
    const table = this.#table;
    const card = grip && table.cardsOf(grip)[0];
    this.#lit = card?.name && !card.buried ? grip : null;
    for (const mark of ["same-rank", "taker"]) table.mark(mark);
    if (!grip || !this.#lit) return false;
    import("./kin.js").then(
      ({ lightKin }) => this.#lit === grip && lightKin(table, this.#play, grip),
    );
    return true;
  }

  /**
   * @param {Grip} grip
   * @param {string[]} piles
   */
  drop(grip, piles) {
    this.release();
    const moves = piles.map((pile) => moveOnto(grip, pile));
    const move = moves.find((text) => !whyNot(this.#rules, this.#play.position, text)) ?? moves[0];
    if (move) this.#play.move(move);
  }

  /** Let go of any cards that were picked up, and say so. */
  putBack() {
    if (this.#held) announce(t("Put back."));
    this.release();
  }

  release() {
    this.#held = null;
    this.#table.mark("held");
    this.#table.mark("target");
    this.light(null);
  }

  /** @param {Grip} grip */
  #isDraw({ pile, size }) {
    const { cards, down } = this.#play.position.piles[pile];
    return pile === STOCK && (size === 0 || size > cards.length - down);
  }

  /**
   * @param {Grip} grip
   * @param {Choosing} choosing
   */
  #take(grip, choosing) {
    const [rules, play] = [this.#rules, this.#play];
    const { position } = play;
    const { pile, size } = grip;
    if (!size) return;
    const reason = whyNotLift(rules, position, pile, size);
    if (reason) return play.refuse(reason, grip);

    const moves = movesFrom(rules, position, pile, size);
    const asks = choosing === "among several" || settings.tap === "pick";
    const picking = choosing === "always" ? moves.length > 0 : asks && moves.length > 1;
    // A stray tap must not fetch a card back from home.
    const fetching = pile.startsWith(HOME) && moves.length > 0;
    const pairing = this.#table.plan.discard && moves[0]?.target !== HOME;
    const hinted = moves.map(formatMove).find((move) => move === play.suggested);
    const follows = hinted && choosing !== "always";
    if (!follows && (picking || fetching || pairing)) return this.#hold(grip);
    const best = hinted ?? bestMove(rules, position, pile, size);
    if (best) play.move(best);
    else play.refuse(rules.whyStranded(position, pile, size), grip);
  }

  /** @param {Grip} grip */
  #hold(grip) {
    const table = this.#table;
    this.#held = grip;
    table.mark("held", [grip]);
    const card = cardWords(lead(this.#play.position.piles[grip.pile], grip.size));
    const targets = this.#markTargets(grip).map((pile) => pileWords(table.pile(pile)));
    const piles = formatList(targets, "disjunction");
    announce(
      targets.length
        ? t("Holding the {card}. It can go to {piles}.", { card, piles })
        : t("Holding the {card}. Nothing takes it.", { card }),
    );
  }

  /**
   * @param {Grip} held
   * @param {Grip} onto
   * @param {Choosing} choosing
   */
  #putDown(held, onto, choosing) {
    const [rules, { position }] = [this.#rules, this.#play];
    const move = moveOnto(held, onto.pile);
    // Picking another card that is free to pair is a change of mind, not a mistake.
    const another = this.#table.plan.discard && !whyNotLift(rules, position, onto.pile, onto.size);
    if (another && whyNot(rules, position, move)) this.#take(onto, choosing);
    else this.#play.move(move);
  }

  /**
   * @param {Grip} grip
   * @returns {string[]} The piles that would take the cards.
   */
  #markTargets({ pile, size }) {
    const table = this.#table;
    const moves = movesFrom(this.#rules, this.#play.position, pile, size);
    const piles = moves.map((move) => table.landing(move));
    // Spotting the pairs is the game, so there the table does not point them out.
    table.mark("target", table.plan.discard ? [] : piles.map((name) => table.topOf(name)));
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
