// A position as a small picture, made of the real deck.

import { svgElement } from "../dom.js";
import { settings } from "../settings.js";

/** @import { Game, Position } from "../rules/rules.js" */

const DECK = new URL("../../deck.svg", import.meta.url).href;
/** In the deck's units, where a card is 100 by 140. */
const STEP = { across: 110, row: 66, faceUp: 34, faceDown: 13, below: 160 };

/**
 * Columns have the other piles above them, and a shape has them below.
 * @param {Game} game
 * @param {Position} position
 */
export function pictureOf({ rules, tables }, { piles }) {
  const { all, tableau, columns } = rules.piles;
  /** @type {{name: string, x: number, y: number}[]} */
  const cards = [];
  /**
   * @param {string} pile
   * @param {number} at
   */
  const shown = (pile, at) =>
    at < piles[pile].down ? `back-${settings.back}` : piles[pile].cards[at].name;
  /** @type {(pile: string, column: number) => number} */
  const xOf = (pile, column) => (tables.piles[pile].place?.x ?? 2 * column) * (STEP.across / 2);
  let bottom = 0;
  for (const [column, pile] of tableau.entries()) {
    const { place } = tables.piles[pile];
    const x = xOf(pile, column);
    let y = place ? place.row * STEP.row : STEP.below;
    if (place) bottom = Math.max(bottom, y + STEP.below);
    for (const at of piles[pile].cards.keys()) {
      cards.push({ name: shown(pile, at), x, y });
      y += at < piles[pile].down ? STEP.faceDown : STEP.faceUp;
    }
  }
  const others = all.filter((pile) => !tableau.includes(pile));
  const last = Math.max(...tableau.map(xOf));
  const width = Math.max(last, (others.length - 1) * STEP.across) + 100;
  const left = columns.length ? 0 : (width - others.length * STEP.across) / 2;
  for (const [at, pile] of others.entries()) {
    const top = piles[pile].cards.length - 1;
    if (top >= 0) cards.push({ name: shown(pile, top), x: left + at * STEP.across, y: bottom });
  }
  const height = Math.max(...cards.map(({ y }) => y)) + 140;
  const uses = cards.map(({ name, x, y }) =>
    svgElement("use", { href: `${DECK}#${name}`, x: `${x}`, y: `${y}` }),
  );
  const viewBox = `-24 -24 ${width + 48} ${height + 48}`;
  return svgElement("svg", { class: "picture", viewBox, "aria-hidden": "true" }, ...uses);
}
