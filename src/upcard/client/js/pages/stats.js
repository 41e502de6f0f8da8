// The statistics page: reads the stored results, shows them, and follows what other tabs play.

import "../session/migration.js";
import { element, find, setText } from "../dom.js";
import { formatDay, formatFacts } from "../format.js";
import { t } from "../i18n/index.js";
import { optionsLabel } from "../labels.js";
import { saveUrl } from "../links.js";
import { showContinue } from "../session/continue.js";
import { allSaves, idsInPlay, isUnfinished } from "../session/saves.js";
import { SPANS, showChart, spanReaching } from "../stats/chart.js";
import { showHabits } from "../stats/habits.js";
import { recentGame } from "../stats/recent.js";
import { allResults, findResult, gameOf } from "../stats/results.js";
import { showFigures, showScorecards } from "../stats/scorecards.js";
import { device } from "../storage.js";
import { connectDataButtons, protectStorage } from "./stats-data.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Save } from "../session/saves.js" */
/** @import { Result } from "../stats/results.js" */

const RECENT_A_PAGE = 10;
const REVIEWS_AT_ONCE = 10;
const RESULT_KEY = "upcard:result:";

const shownGame = find("#shown-game", HTMLSelectElement);
const shownSpan = find("#shown-span", HTMLSelectElement);
const noGamesYet = find("#since").textContent ?? "";
const blocked = device.trouble() === "blocked";
const showSaves = showContinue(find("#continue"), 6);

/** @type {Map<string, Result>} By id, so that a move in another tab costs one read. */
let stored = new Map();
let recentCount = RECENT_A_PAGE;
let spanChosen = false;
let frame = 0;
/** @type {Result[]} The latest games that are over or left, and have no review. */
let unreviewed = [];

shownSpan.append(...SPANS.map(({ title }) => element("option", {}, title)));
shownSpan.addEventListener("change", () => {
  spanChosen = true;
  show();
});
shownGame.addEventListener("change", () => {
  recentCount = RECENT_A_PAGE;
  show();
});
find("#more").addEventListener("click", () => {
  const firstOlder = recentCount + 1;
  recentCount += RECENT_A_PAGE;
  show();
  find(`#recent > :nth-child(${firstOlder}) a`).focus();
});
find("#review-all").addEventListener("click", async () => {
  const button = find("#review-all");
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  await (await import("./stats-reviews.js")).reviewAll(unreviewed, load);
  button.ariaDisabled = null;
});
addEventListener("storage", ({ key }) => {
  if (key === null) return load();
  if (key.startsWith(RESULT_KEY)) reread(key.slice(RESULT_KEY.length));
  // A hidden tab gets no frames, so it does no work until it is looked at.
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(show);
});
// The Back button may bring the page back as it was left, before the latest games.
addEventListener("pageshow", (event) => event.persisted && load());
if (!blocked) connectDataButtons(load);
load();
if (stored.size) protectStorage();

function load() {
  stored = new Map(allResults().map((result) => [result.id, result]));
  const trouble = device.trouble();
  for (const kind of ["blocked", "full"]) find(`#storage-${kind}`).hidden = trouble !== kind;
  showSaves();
  show();
}

/** @param {string} id */
function reread(id) {
  const result = findResult(id);
  if (result) stored.set(id, result);
  else stored.delete(id);
}

function show() {
  const results = [...stored.values()].sort((first, second) => first.started - second.started);
  const [first] = results;
  find("#empty").hidden = Boolean(first) || blocked;
  find("#overview").hidden = find("#statistics").hidden = !first;
  setText(
    find("#since"),
    first ? t("Since {date}", { date: formatDay(first.started) }) : noGamesYet,
  );
  if (!first) return;

  const saves = allSaves();
  const inPlay = idsInPlay(saves);
  const groups = byOptions(results);
  showFigures(find("#overview"), results, inPlay);
  showScorecards(groups, inPlay);
  for (const { game } of groups.values()) offerInChart(game);

  const shown = shownGame.value ? (groups.get(shownGame.value)?.results ?? []) : results;
  if (!spanChosen) shownSpan.selectedIndex = spanReaching(first.started);
  showChart(shown, SPANS[shownSpan.selectedIndex]);
  showHabits(shown);
  showRecent(shown, saves);
  unreviewed = shown
    .filter(
      ({ id, won, lost, line, rating }) => line && !rating && (won || lost || !inPlay.has(id)),
    )
    .slice(-REVIEWS_AT_ONCE);
  find("#review-all").hidden = !unreviewed.length;
}

/** @param {Result[]} results */
function byOptions(results) {
  /** @type {Map<string, {game: Game, results: Result[]}>} */
  const groups = new Map();
  for (const result of results) {
    const game = /** @type {Game} */ (gameOf(result));
    const group = groups.get(game.key) ?? { game, results: [] };
    group.results.push(result);
    groups.set(game.key, group);
  }
  return groups;
}

/** @param {Game} game The page comes with each game's default options alone. */
function offerInChart(game) {
  const items = [...shownGame.options];
  if (items.some(({ value }) => value === game.key)) return;
  const label = formatFacts([game.title, optionsLabel(game)]);
  items.find(({ value }) => value === game.name)?.after(new Option(label, game.key));
}

/**
 * @param {Result[]} results
 * @param {Save[]} saves
 */
function showRecent(results, saves) {
  const list = find("#recent");
  const urls = new Map(saves.filter(isUnfinished).map((save) => [save.id, saveUrl(save)]));
  const latestFirst = results.slice(-recentCount).reverse();
  for (const [place, result] of latestFirst.entries()) {
    const [line, old] = [recentGame(result, urls.get(result.id)), list.children[place]];
    if (!old) list.append(line);
    // A line that has not changed stays, and so keeps the focus.
    else if (!line.isEqualNode(old)) old.replaceWith(line);
  }
  for (const surplus of [...list.children].slice(latestFirst.length)) surplus.remove();
  find("#no-recent").hidden = results.length > 0;
  find("#more").hidden = results.length <= recentCount;
}
