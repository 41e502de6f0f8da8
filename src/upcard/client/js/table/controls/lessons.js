// A newcomer's few prompts. One gives way to the next as they play.

import { find, setText } from "../../dom.js";
import { t } from "../../i18n/index.js";
import { device } from "../../storage.js";
import { onAction } from "../actions.js";
import { drawFirst, promptsFor } from "./prompts.js";

/** @import { Table } from "../table.js" */
/** @import { Play } from "./index.js" */

const MOVES_A_PROMPT = 3;
/** A step past every game's last. */
const FINISHED = 99;

/**
 * @param {Table} table
 * @param {Play} play
 */
export function teach(table, play) {
  const panel = find("#lessons");
  const prompts = () => promptsFor(play.game, table.plan, play.position);
  const key = `lessons:${play.game.family}`;
  let step = Number(device.read(key)?.step) || 0;
  let moves = 0;
  let waiting = false;

  const show = () => {
    if (panel.hidden && step >= FINISHED) return;
    const [all, standIn] = [prompts(), step ? null : drawFirst(play.game, play.position)];
    const [text, ...piles] = standIn ?? all[step] ?? [""];
    waiting = standIn !== null;
    if (!text) step = FINISHED;
    panel.hidden = !text;
    setText(find("#lessons p"), text);
    setText(find("[data-action='next-lesson']"), step + 1 in all ? t("Next") : t("Done"));
    table.mark(
      "taught",
      piles.map((pile) => table.topOf(pile)),
    );
  };
  /** @param {number} next */
  const turnTo = (next) => {
    [step, moves] = [next, 0];
    device.write(key, { step });
    show();
  };

  play.on("settle", ({ cause }) => {
    if (cause === "move" && !panel.hidden && !waiting && ++moves >= MOVES_A_PROMPT)
      turnTo(step + 1);
    else show();
  });
  onAction("next-lesson", () => turnTo(step + 1));
  onAction("skip-lessons", () => turnTo(FINISHED));
  onAction("lessons", () => play.live && turnTo(0));
}
