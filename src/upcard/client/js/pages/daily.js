// The daily page: the countdown, the state of this device's attempts, and the forms for the
// player's name, recovery code and data.

import "./waiting.js";
import { call, outOfReach, request } from "../api.js";
import { element, find, setAttribute, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { migrated } from "../migrations/index.js";
import { allAttempts, forgetAttempts, onAttemptsChange, requireSent } from "../session/attempts.js";
import { tab } from "../storage.js";
import { countDown } from "./countdown.js";
import { download } from "./download.js";
import { confirmed, onSubmit } from "./forms.js";

countDown(find("#countdown"));
migrated.then(showAttempts);
onAttemptsChange(showAttempts);
// Back may bring the page as it was before a win.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
showNews();

onSubmit("#name-form", async () => {
  const field = find("#name", HTMLInputElement);
  field.value = (await call("PUT", "/api/me", { name: field.value })).name;
  showDataActions();
  return [t("Saved.")];
});

onSubmit("#code-form", async () => {
  const { code } = await call("POST", "/api/me/recovery-code");
  showDataActions();
  return [element("code", {}, code), t("Write it down and keep it secret. It is shown only now.")];
});

onSubmit("#recover-form", async () => {
  const code = find("#code", HTMLInputElement).value;
  const needless = "needless" in find("#confirm-recover").dataset && !allAttempts().length;
  await requireSent();
  if (!(needless || (await confirmed("recover")))) return [];
  const { name, changed } = await call("POST", "/api/me/recover", { code });
  if (!changed) return [t("That is your own code, so nothing has changed.")];
  return changePlayer(t("You now play as {name}.", { name: `\u2068${name}\u2069` }));
});

onSubmit("#export-form", async () => {
  await requireSent();
  const data = await request("GET", "/api/me/export");
  download("upcard-data.json", await data.text().catch(outOfReach));
  return [t("Look for {name} among your downloads.", { name: "upcard-data.json" })];
});

onSubmit("#delete-form", async () => {
  if (!(await confirmed("delete"))) return [];
  await call("DELETE", "/api/me");
  return changePlayer(t("Your name and results are deleted."));
});

/** The server does not know what is under way on this device. */
function showAttempts() {
  const attempts = allAttempts();
  /** @type {Record<string, string>} */
  const labels = {
    playing: t("Under way: the clock is running"),
    waiting: t("Won, and waiting to be sent"),
  };
  for (const item of find(".dailies").querySelectorAll("li")) {
    const { game, date } = item.dataset;
    const state = attempts.find((attempt) => attempt.game === game && attempt.date === date)?.state;
    const link = find(`.dailies [data-game="${game}"] .play`);
    setAttribute(item, "data-attempt", state ?? null);
    setText(find(`.dailies [data-game="${game}"] .attempt`), labels[state ?? ""] ?? "");
    if (state !== "playing") continue;
    setText(link, t("Continue"));
    setAttribute(link, "aria-label", t("Continue {game}", { game: link.dataset.title ?? "" }));
  }
}

function showDataActions() {
  find("#data-actions").hidden = false;
}

/** @param {string} text To be said once the page has loaded as the new player's. */
function changePlayer(text) {
  forgetAttempts();
  tab.write("news", { text });
  location.reload();
  return [];
}

function showNews() {
  const [text, news] = [tab.read("news")?.text, find("#news")];
  if (!text) return;
  tab.remove("news");
  Object.assign(news, { textContent: text, hidden: false });
  news.focus();
}
