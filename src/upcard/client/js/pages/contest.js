// A contest's page: its lobby, its standings as they change, and its result.

import { ApiError, call } from "../api.js";
import { winnerWords } from "../contests/board.js";
import { contestUrl, takeDeal } from "../contests/calls.js";
import { gameLinks, replaceIfChanged, showStandings } from "../contests/standings.js";
import { serverNow } from "../contests/stream.js";
import { find, setAttribute, setText } from "../dom.js";
import { dateFormat } from "../format.js";
import { formatNumber, t } from "../i18n/index.js";
import { siteUrl } from "../url.js";
import { confirmed, connectShareForm, onSubmit } from "./forms.js";
import { Running } from "./running.js";

/** @import { Board } from "../contests/board.js" */

/** The server lists a player in the lobby for three times as long. */
const PRESENCE_MS = 15_000;
/** How long before a race its players go to the table. */
const SEATING_MS = 6000;
const TICK_MS = 250;

const formatStart = dateFormat({ dateStyle: "full", timeStyle: "short" });
const contest = new Running(draw);
const { id, game, order, phase: firstPhase } = contest.board;
/** One who has no name yet joins the lobby by giving one. */
let waits = firstPhase === "lobby" && !document.querySelector("#arrive-form");

contest.start("");
connectShareForm();
if (firstPhase === "lobby") waitInLobby();

/** @param {Board} board */
function draw(board) {
  const { phase, me, deals, total } = board;
  const [finished, own] = [me?.finished ?? 0, me?.games ?? []];
  const underWay = own.at(-1)?.status === "playing";
  const replays = phase === "closed" && "replays" in contest.data;
  showStandings(board, { ...contest.view, coach: "coach" in contest.data });
  setText(find("#own-rank"), me ? formatNumber(me.rank) : "");
  setText(find("#start-time"), formatStart(board.opens));
  setText(find("#turn"), underWay ? t("Continue") : finished ? t("Next deal") : t("Start"));
  setAttribute(find("#next"), "href", contestUrl(contest.next?.id ?? id));
  if (phase === "closed")
    setText(find("#winner"), me?.rank === 1 ? t("You came first!") : winnerWords(board));
  replaceIfChanged(find("#reviews > span"), [gameLinks(game, own, "&review")]);
  return {
    entered: me,
    weekly: board.weekly && phase !== "closed",
    outside: phase === "lobby" && !waits,
    waiting: phase === "lobby" && waits,
    seats: phase !== "closed" && !(board.duel && total > 1),
    turn: phase === "open" && finished < deals,
    done: phase === "open" && finished === deals,
    "one-game": phase === "closed" && deals === 1,
    parted: replays && total > 1,
    reviews: replays && own.length,
  };
}

function waitInLobby() {
  const stay = () => {
    if (!waits || document.hidden || contest.board.phase !== "lobby") return;
    call("POST", `${contest.path}/lobby`).catch(() => {});
  };
  stay();
  setInterval(stay, PRESENCE_MS);
  document.addEventListener("visibilitychange", stay);
  if (order !== "time") return;

  // A room full of phones must not all fetch the table in its last seconds.
  const { folder = "", files = "" } = find("#table-files").dataset;
  for (const name of files.split(" ")) {
    fetch(folder + name, { priority: "low" })
      .then((response) => response.blob())
      .catch(() => {});
  }
  const seating = setInterval(() => {
    const { phase, opens, me } = contest.board;
    if (!waits || document.hidden || phase === "closed" || me) return;
    if (opens - serverNow() > SEATING_MS) return;
    clearInterval(seating);
    location.assign(siteUrl(`/${game}?race=${id}`));
  }, TICK_MS);
}

onSubmit("#arrive-form", async ({ fields: { name } }) => {
  await call("POST", `${contest.path}/lobby`, { name });
  waits = true;
  await contest.refresh();
});

onSubmit("#play-form", async ({ fields, note }) => {
  const deal = (contest.board.me?.finished ?? 0) + 1;
  const name = fields.name?.trim() || undefined;
  const waiting = () => note.replaceChildren(t("Shuffling…"));
  try {
    return location.assign(await takeDeal(id, { deal, name }, waiting));
  } catch (error) {
    if (error instanceof ApiError && error.status === 409) await contest.refresh();
    throw error;
  }
});

onSubmit("#close-form", async () => {
  if (await confirmed("close")) await contest.act("POST", "close");
});

onSubmit("#weekly-form", async () => {
  if (await confirmed("weekly")) await contest.act("DELETE", "weekly");
});
