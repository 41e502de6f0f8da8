// The statistics page: reads the history, shows it, and follows what other tabs play.

import { element, find, setText } from "../dom.js";
import { formatDay, formatFacts } from "../format.js";
import { t } from "../i18n/index.js";
import { optionsLabel } from "../labels.js";
import { migrated } from "../migrations/index.js";
import { showContinue } from "../session/continue.js";
import { allSaves, isUnfinished } from "../session/saves.js";
import { SPANS, showChart, spanReaching } from "../stats/chart.js";
import { findGames, onOtherTabsGames, readSummaries } from "../stats/history.js";
import { gameOf } from "../stats/played.js";
import { recentGame } from "../stats/recent.js";
import { showFigures, showScorecards } from "../stats/scorecards.js";
import { device, onOtherTabs, SYNC } from "../storage.js";
import { RatingPanel } from "./stats-rating.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Summary } from "../stats/summary.js" */

const RECENT_A_PAGE = 10;

await migrated;
const shownGame = find("#shown-game", HTMLSelectElement);
const shownSpan = find("#shown-span", HTMLSelectElement);
const noGamesYet = find("#since").textContent ?? "";
const blocked = device.trouble() === "blocked";
const showSaves = showContinue(find("#continue"), 6);
const rating = new RatingPanel(load);

/** @type {Summary[]} Oldest first. */
let summaries = [];
/** @type {Map<string, Game | null>} */
const gamesByKey = new Map();
let recentCount = RECENT_A_PAGE;
let spanChosen = false;
let reloadDue = false;

shownSpan.append(...SPANS.map(({ title }) => element("option", {}, title)));
shownSpan.addEventListener("change", () => {
  spanChosen = true;
  show();
});
shownGame.addEventListener("change", () => {
  recentCount = RECENT_A_PAGE;
  show();
});
find("#more").addEventListener("click", async () => {
  const firstOlder = recentCount + 1;
  recentCount += RECENT_A_PAGE;
  await show();
  find(`#recent > :nth-child(${firstOlder}) a`).focus();
});
onOtherTabsGames(() => {
  if (reloadDue) return;
  reloadDue = true;
  // A hidden tab gets no frames, so it does no work until it is looked at.
  requestAnimationFrame(load);
});
await load();
find("main").dataset.ready = "";
showKeeping();
onOtherTabs(SYNC, showKeeping);

async function load() {
  reloadDue = false;
  // A game that the site no longer has stays in the history, unshown.
  summaries = (await readSummaries()).filter(({ key }) => gameOfKey(key));
  const trouble = device.trouble();
  for (const kind of ["blocked", "full"]) find(`#storage-${kind}`).hidden = trouble !== kind;
  showSaves();
  await show();
}

/** Ask the browser never to erase the site's storage by itself, and warn unless that is no loss. */
async function showKeeping() {
  const syncs = device.read(SYNC)?.on;
  find("#sync-lost").hidden = syncs !== false;
  find("#reviews-unkept").hidden = Boolean(syncs);
  if (!summaries.length) return;
  const warning = find("#storage-erasable");
  // Plain HTTP has no `navigator.storage`. Firefox asks the player, who may never answer.
  warning.hidden = syncs || Boolean(await navigator.storage?.persisted());
  if (!warning.hidden) warning.hidden = Boolean(await navigator.storage?.persist());
}

async function show() {
  const { value: key } = shownGame;
  const counted = summaries.filter(({ whole }) => whole);
  const groups = byOptions(counted);
  showTotals(key ? (groups.get(key)?.games ?? []) : counted, counted, groups);
  const listed = key ? summaries.filter((each) => each.key === key) : summaries;
  await Promise.all([rating.show(groups), showRecent(listed)]);
}

/**
 * @param {Summary[]} charted
 * @param {Summary[]} counted
 * @param {Map<string, {game: Game, games: Summary[]}>} groups
 */
function showTotals(charted, counted, groups) {
  const [first] = summaries;
  find("#empty").hidden = Boolean(first) || blocked;
  find("#overview").hidden = find("#statistics").hidden = !first;
  setText(
    find("#since"),
    first ? t("Since {date}", { date: formatDay(first.started) }) : noGamesYet,
  );
  if (!first) return;

  showFigures(find("#overview"), counted);
  showScorecards(groups);
  for (const { game } of groups.values()) offerInChart(game);

  if (!spanChosen) shownSpan.selectedIndex = spanReaching(first.started);
  showChart(charted, SPANS[shownSpan.selectedIndex]);
}

/** @param {Summary[]} games */
function byOptions(games) {
  /** @type {Map<string, {game: Game, games: Summary[]}>} */
  const groups = new Map();
  for (const each of games) {
    const game = gameOfKey(each.key);
    if (game && !groups.has(each.key)) groups.set(each.key, { game, games: [] });
    groups.get(each.key)?.games.push(each);
  }
  return groups;
}

/** @param {string} key */
function gameOfKey(key) {
  if (!gamesByKey.has(key)) {
    const [game, query] = key.split("?");
    gamesByKey.set(key, gameOf({ game, options: Object.fromEntries(new URLSearchParams(query)) }));
  }
  return gamesByKey.get(key);
}

/** @param {Game} game The page comes with each game's default options alone. */
function offerInChart(game) {
  const items = [...shownGame.options];
  if (items.some(({ value }) => value === game.key)) return;
  const label = formatFacts([game.title, optionsLabel(game)]);
  items.find(({ value }) => value === game.name)?.after(new Option(label, game.key));
}

/** @param {Summary[]} games */
async function showRecent(games) {
  const list = find("#recent");
  const latestFirst = await findGames(
    games
      .slice(-recentCount)
      .map(({ id }) => id)
      .reverse(),
  );
  const saved = new Set(
    allSaves()
      .filter(isUnfinished)
      .map(({ played }) => played.id),
  );
  for (const [place, played] of latestFirst.entries()) {
    const [line, old] = [recentGame(played, saved.has(played.id)), list.children[place]];
    if (!old) list.append(line);
    // A line that has not changed stays, and so keeps the focus.
    else if (!line.isEqualNode(old)) old.replaceWith(line);
  }
  for (const surplus of [...list.children].slice(latestFirst.length)) surplus.remove();
  find("#no-recent").hidden = games.length > 0;
  find("#more").hidden = games.length <= recentCount;
}
