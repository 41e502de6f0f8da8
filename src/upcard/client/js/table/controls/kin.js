// What a long press lights: the cards in view of one rank, and those that such a card could go on.

import { cardWords } from "../../i18n/cards.js";
import { formatList, t } from "../../i18n/index.js";
import { KING, links } from "../../rules/cards.js";
import { lead } from "../../rules/piles.js";
import { outranks } from "../../rules/targets.js";
import { announce } from "../messages.js";
import { pileWords } from "../words.js";

/** @import { Card } from "../../rules/cards.js" */
/** @import { Game, Position } from "../../rules/rules.js" */
/** @import { Grip, Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {{game: Game, position: Position}} play
 * @param {Grip} pressed
 */
export function lightKin(table, { game, position: { piles, base } }, pressed) {
  const inView = [...table.piles.values()].flatMap(({ name: pile, kind, cards }) =>
    cards.flatMap(({ name, buried }, index) => {
      const grip = { pile, size: cards.length - index };
      return name && !buried ? [{ grip, kind, card: lead(piles[pile], grip.size) }] : [];
    }),
  );
  const own = lead(piles[pressed.pile], pressed.size);
  const marks = {
    "same-rank": inView.filter(({ card }) => card.rank === own.rank),
    taker: inView.filter(({ kind, card }) => kind !== "home" && goesOn(game, base, own, card)),
  };
  for (const [mark, lit] of Object.entries(marks)) {
    const grips = lit.map(({ grip }) => grip);
    table.markCards(mark, grips);
  }
  const cards = [...marks["same-rank"], ...marks.taker].map(({ grip, card }) =>
    t("{card} ({pile})", { card: cardWords(card), pile: pileWords(table.pile(grip.pile)) }),
  );
  announce(t("Lit: {cards}.", { cards: formatList(cards) }));
}

/**
 * Or goes with it, or leaves by it: whatever the game does with two cards.
 * @param {Game} game
 * @param {number} base
 * @param {Card} card
 * @param {Card} other
 */
function goesOn({ tables, rules }, base, card, other) {
  const [column, goal] = [tables.piles[1].accepts, rules.piles.cleared.accepts];
  const gap = Math.abs(card.rank - other.rank);
  if (goal?.rule === "Neighbour") {
    return !(goal.stop && other.rank === KING) && (gap === 1 || (goal.wrap && gap === KING - 1));
  }
  if (column?.rule === "Build") return links(column.link, base, card, other);
  if (column?.rule === "Partner") return card.rank + other.rank === KING;
  return goal?.rule === "Outranked" && outranks(other, card);
}
