// What surrounds the cards, as the mode has it: the heading, the clock, the balance and the buttons.

import { element, find, setAttribute, setText, svgElement } from "../dom.js";
import { formatTime } from "../format.js";
import { onSettingsChange, settings } from "../settings.js";
import { keepsBalance, loadHistory } from "../stats/played.js";
import { enableAction, onAction } from "../table/actions.js";
import { showFigure } from "../table/figures.js";

/** @import { Controller } from "./controller.js" */
/** @import { Mode, Tool } from "./mode.js" */

/** The sum of the scores of the other games with the table's options. */
let earlierScores = 0;

/** @param {Controller} play */
export function showStatus(play) {
  const showTime = () => {
    find("#table").classList.toggle("no-clock", !settings.clock);
    find("#table").classList.toggle("no-score", !settings.score);
    if (play.dealt) showFigure("time", formatTime(play.mode.shownMs));
  };
  setInterval(showTime, 250);
  onSettingsChange(showTime);

  const showCursor = () => {
    const { cursor, moves } = play.session;
    enableAction("undo", play.canUndo);
    enableAction("restart", play.canUndo);
    enableAction("redo", cursor < moves.length);
    showTime();
  };
  /** @type {Set<string>} */
  const connected = new Set();
  play.on("mode", () => {
    if (!play.dealt) return;
    for (const action of Object.keys(play.mode.actions)) {
      if (!connected.has(action))
        onAction(action, () => play.dealt && play.mode.actions[action]?.());
      connected.add(action);
    }
    showButtons(play.mode);
    showHeading(play.mode);
    showCursor();
  });
  play.on("facts", () => showHeading(play.mode));
  play.on("change", ({ cause }) => {
    showCursor();
    // A move changes no heading but that of a lost game, and text would hold up the card.
    if (cause !== "move" || play.session.lostAt !== null) showHeading(play.mode);
  });
  if (keepsBalance(play.game)) showBalance(play);
}

/** @param {Pick<Mode, "actions" | "tools">} mode */
export function showButtons({ actions, tools }) {
  for (const added of document.querySelectorAll("[data-added]")) added.remove();
  find(".tools [data-action=undo]").before(...tools.map(toolButton));
  for (const part of document.querySelectorAll("[data-offers]")) {
    const action = part.getAttribute("data-offers") || part.getAttribute("data-action") || "";
    part.toggleAttribute("hidden", !(action in actions));
  }
  setAttribute(find("#clock"), "aria-disabled", "pause" in actions ? null : "true");
}

/** @param {Tool} tool */
function toolButton({ action, label, icon }) {
  const picture = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return element(
    "button",
    { class: "tool", type: "button", "data-action": action, "data-added": "" },
    svgElement("svg", picture, svgElement("path", { d: icon })),
    element("span", {}, label),
  );
}

/** @param {Mode} mode */
function showHeading({ heading }) {
  if (!heading) return;
  const { label, facts, verdict = null, action = null } = heading;
  setAttribute(find("#deal"), "data-verdict", verdict);
  setAttribute(find("#deal"), "data-action", action);
  setAttribute(find("#deal"), "aria-haspopup", action === "choose-deal" ? "dialog" : null);
  setText(find("#deal-verdict"), label);
  setText(find("#deal-facts"), facts ? ` · ${facts}` : "");
}

/** @param {Controller} play Undefined in a game that keeps none. */
export function balanceOn({ game, position }) {
  return keepsBalance(game) ? earlierScores + (position.score ?? 0) : undefined;
}

/** @param {Controller} play */
async function showBalance(play) {
  const { readSummaries, onOtherTabsGames } = await loadHistory();
  const recount = async () => {
    const summaries = await readSummaries();
    if (!play.dealt) return;
    earlierScores = summaries
      .filter(({ id, key, whole }) => whole && key === play.game.key && id !== play.session.id)
      .reduce((sum, { score }) => sum + (score ?? 0), 0);
    showFigure("balance", balanceOn(play));
    play.learn({});
  };
  play.on("change", ({ cause }) =>
    cause === "deal" || cause === "resume" ? recount() : showFigure("balance", balanceOn(play)),
  );
  onOtherTabsGames(recount);
  recount();
}
