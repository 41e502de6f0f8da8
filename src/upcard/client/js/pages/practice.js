// The practice page: today's round, and each game's puzzles and lessons.

import { find, setText } from "../dom.js";
import { formatNumber, t, tn } from "../i18n/index.js";
import { migrated } from "../migrations/index.js";
import { fetchSet } from "../practice/sets.js";
import { puzzleUrl, readToday } from "../practice/today.js";
import { TAUGHT } from "../stats/lessons.js";
import { siteUrl } from "../url.js";
import { followToday } from "./today.js";

/** A lesson's puzzles, past the one that is shown. */
const IN_A_LESSON = 3;
const choice = find("#practice-game", HTMLSelectElement);

await migrated;
let today = await readToday();
choice.value = today.game;
choice.addEventListener("change", showGame);
await followToday((now) => {
  today = now;
  showMistakes();
  showGame();
});
find("#practice").dataset.ready = "";
keepOffline();

function showMistakes() {
  const { waiting, mistakes } = today;
  const later = mistakes.filter(({ due }) => due).length;
  const link = find("#mistakes", HTMLAnchorElement);
  if (waiting.length) link.href = waiting[0].url;
  else link.removeAttribute("href");
  link.dataset.waiting = String(waiting.length);
  let words = t("The mistakes that your reviews find come back here, a day later.");
  if (later)
    words = tn("{count} will come back another day.", "{count} will come back another day.", later);
  if (waiting.length)
    words = tn("{count} mistake is waiting", "{count} mistakes are waiting", waiting.length);
  setText(find("#mistakes span"), words);
}

function showGame() {
  const game = choice.value;
  const { rating, count } = today.levelIn(game);
  find("#solve-puzzles", HTMLAnchorElement).href = puzzleUrl(game);
  setText(
    find("#game-rating"),
    count ? t("Puzzle rating: {rating}", { rating: formatNumber(rating) }) : "",
  );
  for (const item of document.querySelectorAll("#lesson-list li")) {
    const { games = "", lesson } = /** @type {HTMLElement} */ (item).dataset;
    const own = games.split(" ");
    const tried = today.tries.filter(
      (each) => own.includes(each.game) && each.ref.startsWith(`${lesson}:`),
    );
    const done = new Set(tried.map(({ ref }) => ref)).size >= IN_A_LESSON;
    item.toggleAttribute("hidden", !own.includes(game));
    item.querySelector(".done")?.toggleAttribute("hidden", !done);
    item.querySelector("a")?.setAttribute("href", siteUrl(`/${game}?lesson=${lesson}`));
  }
}

/** The service worker keeps each set that passes through it, once it has charge of the page. */
async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  if (!workers.controller) {
    await new Promise((resume) => workers.addEventListener("controllerchange", resume));
  }
  for (const game of new Set([choice.value, ...TAUGHT])) await fetchSet(game).catch(() => {});
}
