// Whether a move is legal and, if it is not, why.

import { KING, links, PACK, toCard } from "./cards.js";
import { isCovered } from "./layout.js";
import { asTarget, HOME, WASTE } from "./notation.js";
import { countCards, lead, runLength } from "./piles.js";

/** @import { Layout } from "./layout.js" */
/** @import { Move } from "./notation.js" */
/** @import { Refusal } from "./refusal.js" */
/** @import { Position } from "./rules.js" */
/** @import { Tables } from "./specs.js" */
/** @import { Target } from "./targets.js" */

const EVERY_CARD = PACK.map(toCard);

/**
 * @param {Tables} tables
 * @param {Layout} layout
 * @param {Record<string, Target>} targets By the name that a move gives them.
 */
export function legality(tables, layout, targets) {
  const { draw } = tables;
  const { columns, cells } = layout;

  /** @param {Position} position */
  const blockingDraw = ({ piles }) =>
    draw?.rule === "DealToColumns" && draw.strict && piles.s.cards.length
      ? columns.filter((name) => !piles[name].cards.length)
      : [];

  /**
   * @param {Position} position
   * @returns {Refusal | null}
   */
  const whyHopeless = (position) =>
    blockingDraw(position).length && countCards(position.piles, columns) < columns.length
      ? { code: "too_few_to_deal" }
      : null;

  /**
   * @param {Position} position
   * @returns {Refusal | null}
   */
  function whyNotDraw(position) {
    const { piles, redeals } = position;
    if (!draw) return { code: "no_stock" };
    if (piles.s.cards.length) {
      const [pile] = blockingDraw(position);
      return pile ? (whyHopeless(position) ?? { code: "column_empty", pile }) : null;
    }
    if (draw.rule === "DealToColumns") return { code: "stock_empty" };
    if (!piles.w.cards.length) return { code: "nothing_to_draw" };
    return redeals === 0 ? { code: draw.redeals ? "no_redeals" : "one_pass" } : null;
  }

  /**
   * @param {Position} position
   * @param {string} source
   * @param {number} size
   * @returns {Refusal | null}
   */
  function whyNotLift(position, source, size) {
    const [{ piles, base }, { lifts, role }] = [position, tables.piles[source]];
    if (!lifts) {
      // A pile that only takes cards answers a touch with what it would take.
      const wanted = role !== "home" && whyNotPlace(position, { source, target: source, size });
      return wanted || { code: "stays_home" };
    }
    if (isCovered(tables, piles, source)) return { code: "covered", pile: source };
    if (size > 1 && lifts.rule === "TopCard") return { code: "top_only" };
    if (size > 1 && lifts.rule === "LinkedRun") {
      const run = runLength(piles[source], (...pair) => links(lifts.link, base, ...pair));
      if (size > run) return { code: `not_${lifts.link}_run` };
    }
    return lead(piles[source], size).rank ? null : { code: "unknown_card" };
  }

  /**
   * @param {Position} position
   * @param {Move} move
   */
  function whyNotPlace(position, move) {
    const card = lead(position.piles[move.source], move.size);
    return targets[move.target].whyNot(position, move, card);
  }

  /**
   * For cards that can be lifted, but can go nowhere.
   * @param {Position} position
   * @param {string} source
   * @param {number} size
   * @returns {Refusal}
   */
  function whyStranded(position, source, size) {
    const build = tables.piles[1].accepts;
    if (build?.rule !== "Build") {
      const target = HOME in targets ? HOME : WASTE;
      return whyNotPlace(position, { source, target, size }) ?? { code: "no_target" };
    }
    const [tooLong] = columns
      .filter((target) => target !== source)
      .flatMap((target) => whyNotPlace(position, { source, target, size }) ?? [])
      .filter(({ code }) => code === "too_long")
      .sort((first, second) => Number(second.limit) - Number(first.limit));
    if (tooLong) return tooLong;
    const [card, pile] = [lead(position.piles[source], size), position.piles[source].cards];
    if (build.whole_columns && columns.includes(source) && size < pile.length) {
      return { code: "whole_column" };
    }
    const parents = EVERY_CARD.filter((parent) => links(build.link, position.base, card, parent));
    const names = parents.map(({ name }) => (build.link === "any" ? name[0] : name));
    const entersEmpty = build.gap === "any" || (build.gap === "king" && card.rank === KING);
    const room = cells.length && size === 1 ? "_or_cell" : entersEmpty ? "_or_column" : "";
    if (!room && !names.length) return { code: "home_only", card: card.name };
    return { code: `needs_parent${room}`, card: card.name, cards: [...new Set(names)] };
  }

  return {
    /** Everywhere that a move can end, home first. */
    targets: [...new Set([HOME, ...layout.all.map(asTarget)])].filter((name) => name in targets),
    whyNotDraw,
    /** For face-up cards. Whatever cannot be lifted cannot be lifted with more cards either. */
    whyNotLift,
    /** For lifted cards. */
    whyNotPlace,
    whyStranded,
    /** The piles that keep the stock shut. */
    blockingDraw,
    /** A plain proof of a loss. */
    whyHopeless,
  };
}
