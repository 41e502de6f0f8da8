// A player's puzzle rating, and the puzzle that suits it. Both follow from the tries alone.

/** @import { Try } from "../stats/tries.js" */

const FIRST_RATING = 1100;
/** As in Elo's system: a lead of this much makes the odds ten to one. */
const SCALE = 400;
/** Three to one. */
const LEAD = SCALE * Math.log10(3);
const STEP = { first: 120, least: 24 };
/** The next puzzle is one of so many that are nearest to the mark. */
const NEAREST = 6;

/**
 * A lesson gives the idea away, and a puzzle that comes again is remembered, so neither counts.
 * @param {Try[]} tries Of one game, oldest first.
 * @returns {{rating: number, count: number}}
 */
export function levelOf(tries) {
  const met = new Set();
  let rating = FIRST_RATING;
  for (const { kind, ref, solved, rating: difficulty } of tries) {
    if (difficulty === null || kind === "lesson" || met.has(ref)) continue;
    met.add(ref);
    const expected = 1 / (1 + 10 ** ((difficulty - rating) / SCALE));
    rating += Math.max(STEP.least, STEP.first / Math.sqrt(met.size)) * (Number(solved) - expected);
  }
  return { rating: Math.round(rating), count: met.size };
}

/**
 * One that the player would solve three times in four. None comes again until all have come.
 * @template {{id: string, rating: number}} Rated
 * @param {Rated[]} puzzles
 * @param {Try[]} tries Of their game, oldest first.
 * @param {() => number} [random]
 */
export function suitable(puzzles, tries, random = Math.random) {
  const mark = levelOf(tries).rating - LEAD;
  const lastMet = new Map(tries.map(({ ref, at }) => [ref.split(":").pop(), at]));
  const nearest = puzzles
    .map((puzzle) => ({ puzzle, met: lastMet.get(puzzle.id) ?? 0, lot: random() }))
    .sort(
      (a, b) =>
        a.met - b.met ||
        Math.abs(a.puzzle.rating - mark) - Math.abs(b.puzzle.rating - mark) ||
        a.lot - b.lot,
    )
    .slice(0, NEAREST)
    .filter(({ met }, _, [first]) => !met || first.met);
  return nearest[Math.floor(random() * nearest.length)].puzzle;
}
