// The dialog that makes a group's race, or any other contest of its.

import { openContest } from "../contests/calls.js";
import { serverNow } from "../contests/stream.js";
import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { onSubmit } from "./forms.js";

const WEEK_MINUTES = 7 * 24 * 60;
const FURTHEST_SECONDS = 31 * 24 * 3600;

/** @param {string} group */
export function connectRaceForm(group) {
  const dialog = find("#race-dialog", HTMLDialogElement);
  const opener = find("#new-race", HTMLButtonElement);
  opener.disabled = false;
  opener.addEventListener("click", () => dialog.showModal());
  const starts = find("#contest-form [name=starts_in]", HTMLSelectElement);
  starts.addEventListener("change", () => {
    find("#set-time").hidden = starts.value !== "";
  });

  onSubmit("#contest-form", async ({ fields, button, note }) => {
    if (button.value === "cancel") return dialog.close();
    const { game, order, name, weekly, winnable } = fields;
    const [deals, minutes] = [fields.deals, fields.minutes].map(Number);
    const wait = starts.value
      ? Number(starts.value)
      : (Date.parse(fields.start) - serverNow()) / 1000;
    const fault = faultOf(wait, minutes, Boolean(weekly));
    note.classList.toggle("refused", Boolean(fault));
    if (fault) return [fault];
    const terms = { name: name.trim() || undefined, order, weekly: Boolean(weekly) };
    const size = { deals, minutes, starts_in: wait };
    return openContest({ game, group, ...terms, ...size, winnable: Boolean(winnable) });
  });
}

/**
 * @param {number} wait In seconds.
 * @param {number} minutes
 * @param {boolean} weekly
 */
function faultOf(wait, minutes, weekly) {
  if (!(wait >= 0 && wait <= FURTHEST_SECONDS)) return t("Choose a time in the next 31 days.");
  return weekly && minutes > WEEK_MINUTES ? t("A weekly contest lasts a week at most.") : "";
}
