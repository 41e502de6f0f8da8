// A newcomer's few prompts. The page holds each game's; one gives way to the next as they play.

import { find } from "../../dom.js";
import { device } from "../../storage.js";
import { onAction } from "../actions.js";

/** @import { Controller } from "../../session/controller.js" */

const MOVES_A_PROMPT = 3;

/** @param {Controller} play */
export function teach(play) {
  const panel = find("#lessons");
  const prompts = [...panel.querySelectorAll("li")];
  const key = `lessons:${play.game.family}`;
  let step = Number(device.read(key)?.step) || 0;
  let moves = 0;

  const show = () => {
    panel.hidden = !(step in prompts);
    for (const [index, prompt] of prompts.entries()) prompt.hidden = index !== step;
    const piles = prompts[step]?.dataset.piles?.split(" ") ?? [];
    play.board.mark(
      "taught",
      piles.map((pile) => play.board.topOf(pile)),
    );
    find("[data-action='next-lesson']").textContent = step + 1 in prompts ? "Next" : "Done";
  };
  /** @param {number} next */
  const turnTo = (next) => {
    [step, moves] = [next, 0];
    device.write(key, { step });
    show();
  };

  play.on("settle", ({ cause }) => {
    if (cause === "move" && !panel.hidden && ++moves >= MOVES_A_PROMPT) turnTo(step + 1);
    else show();
  });
  onAction("next-lesson", () => turnTo(step + 1));
  onAction("skip-lessons", () => turnTo(prompts.length));
  onAction("lessons", () => play.live && turnTo(0));
}
