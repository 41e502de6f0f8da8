// The head of the statistics page: one game's rating, and the habits that cost most in it.

import { dueIn, reviewAll, reviewsItself } from "../coach/review/automatic.js";
import { element, find, setText } from "../dom.js";
import { formatFacts } from "../format.js";
import { t, tn } from "../i18n/index.js";
import { optionsLabel } from "../labels.js";
import { changeSettings, onSettingsChange, settings } from "../settings.js";
import { showHabits } from "../stats/costs.js";
import { formatChance } from "../stats/figures.js";
import { findReviews } from "../stats/history.js";
import { rate, unaidedGames } from "../stats/rating.js";
import { drawTrend } from "../stats/trend.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Rating, Scale } from "../stats/rating.js" */
/** @import { Summary } from "../stats/summary.js" */

/** A rating counts so many of the latest games, so that it follows a player who improves. */
const COUNTED = 40;
/** How far back its chart goes, in games, and in how many points. */
const [DRAWN, POINTS] = [120, 24];
const FEWEST_GAMES = 3;
/** After a review has failed. It doubles with each failure in a row. */
const RETRY_MS = 2000;

export class RatingPanel {
  #section = find("#rating");
  #choice = find("#rated-game", HTMLSelectElement);
  #switch = find("#auto-review", HTMLInputElement);
  /** @type {Record<string, Scale>} */
  #scales = JSON.parse(this.#section.dataset.scales ?? "");
  /** @type {Map<string, {game: Game, games: Summary[]}>} */
  #groups = new Map();
  #chosen = "";
  #busy = false;
  #failures = 0;
  #reload;

  /** @param {() => Promise<void>} reload Reads the history again, and ends in `show`. */
  constructor(reload) {
    this.#reload = reload;
    this.#choice.addEventListener("change", () => {
      this.#chosen = this.#choice.value;
      this.show(this.#groups);
    });
    this.#switch.addEventListener("change", () =>
      changeSettings({ autoReview: this.#switch.checked }),
    );
    onSettingsChange(() => this.show(this.#groups));
    find("#review-all").addEventListener("click", () => this.#review(true));
  }

  /** @param {Map<string, {game: Game, games: Summary[]}>} groups By the game's key. */
  async show(groups) {
    this.#groups = groups;
    const group = this.#offer(groups);
    this.#section.hidden = !group;
    if (!group) return;
    this.#switch.checked = settings.autoReview;
    const due = dueIn(group.games).length > 0;
    find("#review-all").hidden = !due || reviewsItself();
    await this.#draw(group.game, group.games);
    if (due && reviewsItself()) this.#review(false);
  }

  /**
   * List the games that have been played to an end, the latest first.
   * @param {Map<string, {game: Game, games: Summary[]}>} groups
   */
  #offer(groups) {
    /** @param {{games: Summary[]}} group */
    const last = ({ games }) => games.findLast(({ ending }) => ending)?.started ?? 0;
    const offered = [...groups.values()]
      .filter((group) => group.game.fitted && last(group))
      .sort((a, b) => last(b) - last(a));
    const options = offered.map(({ game }) =>
      element("option", { value: game.key }, formatFacts([game.title, optionsLabel(game)])),
    );
    const shown = [...this.#choice.options].map(({ value }) => value);
    if (String(shown) !== String(offered.map(({ game }) => game.key))) {
      this.#choice.replaceChildren(...options);
    }
    const group = offered.find(({ game }) => game.key === this.#chosen) ?? offered[0];
    this.#choice.value = group?.game.key;
    return group;
  }

  /**
   * @param {Game} game
   * @param {Summary[]} games
   */
  async #draw(game, games) {
    const reviewed = firstTimes(games)
      .filter(({ reviewed }) => reviewed)
      .slice(-DRAWN - COUNTED);
    const reviews = await findReviews(reviewed.map(({ id }) => id));
    if (this.#choice.value !== game.key) return;
    const own = this.#scales[game.name] ?? { coach: null, turns: 0 };
    const scale = game.key === game.name ? own : { ...own, coach: null };
    const rated = reviewed.flatMap(({ started }, place) => {
      const evidence = reviews[place]?.evidence;
      return evidence?.turns.some(Boolean) ? { started, evidence } : [];
    });
    /** @param {number} end */
    const upTo = (end) => rated.slice(Math.max(0, end - COUNTED), end).map((g) => g.evidence);
    const step = Math.ceil(Math.min(rated.length, DRAWN) / POINTS);
    const trend = [];
    for (let end = rated.length; end > Math.max(0, rated.length - DRAWN); end -= step) {
      if (unaidedGames(upTo(end), scale) < FEWEST_GAMES) break;
      trend.unshift({ time: rated[end - 1].started, ...rate(upTo(end), scale) });
    }
    const rating = trend.at(-1);
    tell(rating, FEWEST_GAMES - unaidedGames(upTo(rated.length), scale));
    drawTrend(find("#rating-chart", SVGSVGElement), trend);
    const latest = reviewed.map((summary, place) => ({ summary, review: reviews[place] }));
    await showHabits(game, latest.slice(-COUNTED), rating ? rating.coach - rating.winRate : 1);
  }

  /** @param {boolean} asked */
  async #review(asked) {
    if (this.#busy) return;
    this.#busy = true;
    const [key, note] = [this.#choice.value, find("#review-note")];
    const { game, games } = /** @type {{game: Game, games: Summary[]}} */ (this.#groups.get(key));
    const ids = dueIn(games);
    /** @param {number} done */
    const report = async (done) => {
      setText(note, t("Reviewing {index} of {total}…", { index: done + 1, total: ids.length }));
      const known = new Set(ids.slice(0, done));
      const now = games.map((each) => (known.has(each.id) ? { ...each, reviewed: true } : each));
      if (done) await this.#draw(game, now);
    };
    const refusal = await reviewAll(ids, { asked, report });
    setText(note, refusal?.message ?? "");
    await this.#reload();
    this.#busy = false;
    if (refusal) setTimeout(() => this.show(this.#groups), RETRY_MS * 2 ** this.#failures);
    this.#failures = refusal ? this.#failures + 1 : 0;
    if (this.#choice.value !== key) await this.show(this.#groups);
  }
}

/**
 * A deal that is played again is played with a look ahead.
 * @param {Summary[]} games
 */
function firstTimes(games) {
  const seen = new Set();
  return games.filter(({ deal }) => deal === null || (!seen.has(deal) && seen.add(deal)));
}

/**
 * @param {Rating | undefined} rating
 * @param {number} lacking How many more games it takes to have one.
 */
function tell(rating, lacking) {
  const [words, basis] = [find("#rating-words"), find("#rating-basis")];
  find("#rating").classList.toggle("unrated", !rating);
  if (!rating) {
    const more = tn(
      "Finish {count} more game without help to get a rating.",
      "Finish {count} more games without help to get a rating.",
      Math.ceil(lacking),
    );
    setText(words, more);
    return setText(basis, t("A rating judges your choices, not your luck."));
  }
  const [rate, low, high, coach] = [rating.winRate, rating.low, rating.high, rating.coach].map(
    (share) => formatChance(share < 0.005 ? 0 : share),
  );
  setText(
    words,
    t("You would win about {rate} of deals. The coach wins {coach}.", { rate, coach }),
  );
  const from = tn(
    "Probably {low} to {high} of random shuffles, by your unaided choices in {count} game.",
    "Probably {low} to {high} of random shuffles, by your unaided choices in {count} games.",
    Math.round(rating.games),
    { low, high },
  );
  setText(basis, from);
}
