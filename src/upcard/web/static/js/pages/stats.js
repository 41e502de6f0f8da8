// The statistics page: reads the stored results, shows them, and follows what other tabs play.

import { element, find, setText } from "../dom.js";
import { plural } from "../format.js";
import { GAMES } from "../rules/index.js";
import { isShowable } from "../session/merge.js";
import { SPANS, showChart, spanReaching } from "../stats/chart.js";
import { figuresOf, formatDay } from "../stats/figures.js";
import { recentGame } from "../stats/recent.js";
import { allResults, findResult } from "../stats/results.js";
import { device, tab } from "../storage.js";
import { offerKeeping } from "./stats-data.js";

/** @import { Result } from "../stats/results.js" */

const RECENT_A_PAGE = 10;
const RESULT_KEY = "upcard:result:";

const shownGame = find("#shown-game", HTMLSelectElement);
const shownSpan = find("#shown-span", HTMLSelectElement);
const noGamesYet = find("#since").textContent ?? "";
const blocked = device.trouble() === "blocked";

/** @type {Map<string, Result>} By id, so that a move in another tab costs one read. */
let stored = new Map();
let recentCount = RECENT_A_PAGE;
let spanChosen = false;
let frame = 0;

shownSpan.append(...SPANS.map(({ bars, unit }) => element("option", {}, plural(bars, unit))));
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
addEventListener("storage", ({ key }) => {
  if (key === null) return load();
  if (key.startsWith(RESULT_KEY)) reread(key.slice(RESULT_KEY.length));
  // A hidden tab gets no frames, so it does no work until it is looked at.
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(show);
});
// The Back button may bring the page back as it was left, before the latest games.
addEventListener("pageshow", (event) => event.persisted && load());
if (!blocked) offerKeeping(load);
load();

function load() {
  stored = new Map(allResults().map((result) => [result.id, result]));
  const trouble = device.trouble();
  for (const kind of ["blocked", "full"]) find(`#storage-${kind}`).hidden = trouble !== kind;
  show();
}

/** @param {string} id */
function reread(id) {
  const result = findResult(id);
  if (result) stored.set(id, result);
  else stored.delete(id);
}

function show() {
  const results = [...stored.values()]
    .filter(isShowable)
    .sort((first, second) => first.started - second.started);
  const [first] = results;
  find("#empty").hidden = Boolean(first) || blocked;
  find("#overview").hidden = find("#statistics").hidden = !first;
  setText(find("#since"), first ? `Since ${formatDay(first.started)}` : noGamesYet);
  if (!first) return;

  const onTable = idsOnTable();
  /** @param {string} name */
  const resultsOf = (name) => results.filter((result) => result.game === name);
  showFigures(find("#overview"), results, onTable);
  for (const name of GAMES.keys()) showScorecard(name, resultsOf(name), onTable);

  const shown = shownGame.value ? resultsOf(shownGame.value) : results;
  if (!spanChosen) shownSpan.selectedIndex = spanReaching(first.started);
  showChart(shown, SPANS[shownSpan.selectedIndex]);
  showRecent(shown, onTable);
}

/** @returns {Set<string>} The games that a save can bring back. */
function idsOnTable() {
  const saves = [device, tab].flatMap((shelf) =>
    shelf
      .keys("")
      .filter((key) => /^(game|link|daily):/.test(key))
      .map((key) => shelf.read(key)),
  );
  return new Set(saves.map((save) => save?.id));
}

/**
 * @param {string} name
 * @param {Result[]} results
 * @param {Set<string>} onTable
 */
function showScorecard(name, results, onTable) {
  const card = find(`[data-game="${name}"]`);
  const won = results.filter((result) => result.won).length;
  card.classList.toggle("played", results.length > 0);
  card.style.setProperty("--won", String(won / (results.length || 1)));
  showFigures(card, results, onTable);
}

/**
 * @param {HTMLElement} within
 * @param {Result[]} results
 * @param {Set<string>} onTable
 */
function showFigures(within, results, onTable) {
  const figures = figuresOf(results, onTable);
  for (const place of within.querySelectorAll("dd")) {
    const figure = figures[place.dataset.figure ?? ""];
    setText(place, figure ?? "");
    place.parentElement?.toggleAttribute("hidden", figure === null);
  }
}

/**
 * @param {Result[]} results
 * @param {Set<string>} onTable
 */
function showRecent(results, onTable) {
  const list = find("#recent");
  const latestFirst = results.slice(-recentCount).reverse();
  for (const [place, result] of latestFirst.entries()) {
    const [line, old] = [recentGame(result, onTable.has(result.id)), list.children[place]];
    if (!old) list.append(line);
    // A line that has not changed stays, and so keeps the focus.
    else if (!line.isEqualNode(old)) old.replaceWith(line);
  }
  for (const surplus of [...list.children].slice(latestFirst.length)) surplus.remove();
  find("#no-recent").hidden = results.length > 0;
  find("#more").hidden = results.length <= recentCount;
}
