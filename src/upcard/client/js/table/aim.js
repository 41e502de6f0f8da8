// What a finger means by where it lands, and a dragged card by where it is let go.

import { distanceTo, overlap, TALL } from "./geometry.js";

/** @import { Box, Point } from "./geometry.js" */
/** @import { PileView } from "./pile.js" */
/** @import { Grip, Table } from "./table.js" */

/** How far beside a card a finger may land and still mean it. */
const REACH = 24;
/** A dropped card means a pile only if at least this share of it lies there. */
const LEAST_OVERLAP = 0.08;

/**
 * How far a point is from each part of a pile that can be touched, bottom first.
 * @param {PileView} pile
 * @param {Point} point
 */
function distances({ name, kind, box, cards }, point) {
  const touched = cards.flatMap((card, index) => {
    if (card.buried) return [];
    const next = cards[index + 1];
    const strip = kind === "column" && next ? next.box.y - card.box.y : undefined;
    const grip = { pile: name, size: cards.length - index };
    return { grip, distance: distanceTo(card.box, point, strip) };
  });
  // A stock's last card may lie face up beside its slot, which must still draw it.
  const bare = kind === "stock" ? cards.every((card) => card.name) : !cards.length;
  if (!bare || kind === "place") return touched;
  return [{ grip: { pile: name, size: 0 }, distance: distanceTo(box, point) }, ...touched];
}

/**
 * What a touch means, once every card has landed: the nearest card within reach, where each counts
 * as further away by the doubt that it was meant.
 * @param {Table} table
 * @param {Point} point
 * @param {(grip: Grip) => number} doubt
 * @returns {Grip | null}
 */
export function gripAt(table, point, doubt) {
  const near = [...table.piles.values()]
    .flatMap((pile) => distances(pile, point))
    .filter(({ distance }) => distance <= REACH)
    .map(({ grip, distance }) => ({ grip, cost: distance + doubt(grip) }));
  // Among equals, the card that was laid last lies on top.
  return near.reverse().sort((first, second) => first.cost - second.cost)[0]?.grip ?? null;
}

/**
 * @param {Table} table
 * @param {Box} card
 * @param {string} source
 * @returns {string[]} Most overlapped first. None when the card is mostly back over its own pile.
 */
export function pilesUnder(table, card, source) {
  const names = [...table.piles.values()]
    .filter((pile) => pile.kind !== "place" || pile.cards.length)
    .map(({ name, kind, box, topBox }) => {
      // A column takes a card anywhere along its length, and a little beyond.
      const length = topBox.y - box.y + box.width * TALL * 2;
      return { name, area: kind === "column" ? overlap(card, box, length) : overlap(card, topBox) };
    })
    .filter(({ area }) => area > LEAST_OVERLAP * card.width ** 2 * TALL)
    .sort((first, second) => second.area - first.area)
    .map(({ name }) => name);
  return names[0] === source ? [] : names.filter((name) => name !== source);
}
