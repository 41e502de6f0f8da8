// Typing a whole run at once: its first card and its last rank say nearly all.

import { ACE, links, RANKS, toCard } from "../rules/cards.js";
import { enter, pileOf, tally } from "./draft.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Draft, Slot } from "./draft.js" */

/**
 * Where the rules and the pack leave more than one suit, the card is doubtful. A run in one suit
 * is far the likeliest in a game that builds on any.
 * @param {Game} game
 * @param {Draft} draft
 * @param {Slot} slot
 * @param {string} first
 * @param {string} last A rank.
 */
export function enterRun(game, draft, slot, first, last) {
  const { pile, index } = slot;
  const { accepts } = game.tables.piles[pile] ?? {};
  let step = enter(game, draft, slot, first);
  if (accepts?.rule !== "Build" || index < pileOf(draft, pile).names.length) return step;
  const link = accepts.link === "alternate" ? "alternate" : "suit";
  const ranks = RANKS.slice(RANKS.indexOf(last), RANKS.indexOf(first[0])).reverse();
  const doubts = [...(pileOf(draft, pile).doubts ?? [])];
  let parent = first;
  for (const at of ranks.keys()) {
    /** @param {string} name */
    const fits = (name) => links(link, ACE, toCard(name, 0), toCard(parent, 0));
    const choices = [...new Set(tally(game, step.draft).left.filter(fits))];
    if (choices.length > 1) doubts.push({ index: index + at + 1, choices });
    parent = choices[0] ?? game.pack.find(fits) ?? parent;
    step = enter(game, step.draft, { pile, index: index + at + 1 }, parent);
  }
  const piles = { ...step.draft.piles, [pile]: { ...pileOf(step.draft, pile), doubts } };
  return { ...step, draft: { ...step.draft, piles } };
}
