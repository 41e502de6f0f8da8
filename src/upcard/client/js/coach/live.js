// The live verdict: a small sign on the Coach button, kept up as the player moves.

import { element, find, setAttribute } from "../dom.js";
import { t } from "../i18n/index.js";
import { changeSettings, onSettingsChange, settings } from "../settings.js";
import { announce } from "../table/messages.js";
import { RETRY_MS } from "./patience.js";
import { VERDICT_WORDS } from "./verdict.js";

/** @import { Parts } from "./parts.js" */

/** A quick run of moves makes one question. */
const QUIET_MS = 450;
const WORDS = {
  ...VERDICT_WORDS,
  thinking: t("Thinking…"),
  resting: t("Off on a daily deal until you ask"),
};

/** @param {Parts} parts */
export function showLiveVerdict({ play, pool, peeker, questions }) {
  const button = find(".tools [data-action='coach']");
  const sign = button.appendChild(element("i", { class: "sign", "aria-hidden": "true" }));
  const toggle = find("#coach-live", HTMLInputElement);
  let timer = 0;
  let asking = false;
  let told = "winnable";

  /** @param {keyof typeof WORDS | null} state */
  const show = (state) => {
    setAttribute(sign, "data-verdict", state);
    setAttribute(button, "aria-label", state && t("Coach: {verdict}", { verdict: WORDS[state] }));
    if (!state || !(state in VERDICT_WORDS) || state === told) return;
    told = state;
    announce(t("Coach: {verdict}", { verdict: WORDS[state] }));
  };

  const update = () => {
    clearTimeout(timer);
    toggle.checked = settings.liveCoach;
    if (!settings.liveCoach || !play.dealt || !play.mode.actions.coach) return show(null);
    const [{ known }, { guarded }] = [peeker, questions];
    show(known?.verdict ?? (guarded ? "resting" : "thinking"));
    if (!known && !guarded && !asking) timer = setTimeout(ask, QUIET_MS);
  };

  const ask = async () => {
    const { position } = play;
    asking = true;
    // The pool says which deal is today's.
    if (pool.stale) await pool.load();
    const peek = questions.guarded ? null : await peeker.ask({ quietly: true });
    asking = false;
    if (play.position !== position || !settings.liveCoach) return update();
    show(peek?.verdict ?? "resting");
    if (peek?.trouble?.passing) timer = setTimeout(ask, RETRY_MS);
  };

  play.on("change", update);
  play.on("mode", update);
  peeker.addEventListener("answer", update);
  onSettingsChange(update);
  toggle.addEventListener("change", () => changeSettings({ liveCoach: toggle.checked }));
  update();
}
