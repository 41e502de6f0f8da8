// A group's page: what is on, its season, its members, and the owner's settings.

import { call } from "../api.js";
import { formatLeft } from "../contests/board.js";
import { follow, setClock } from "../contests/stream.js";
import { find, setText } from "../dom.js";
import { t } from "../i18n/index.js";
import { siteUrl } from "../url.js";
import { confirmed, connectShareForm, onSubmit } from "./forms.js";
import { keepLive } from "./live.js";
import { connectRaceForm } from "./new-race.js";

/** @import { Summary } from "../contests/board.js" */

/** For the dailies and the members. News of contests is pushed. */
const LIVE_MS = 20_000;
/** At such news the members' pages load again, spread over this long for each member. */
const MEMBER_MS = 20;
const TICK_MS = 250;

const group = find("#group").dataset.id ?? "";
const path = `/api/groups/${group}`;
const memberDialog = find("#member-dialog", HTMLDialogElement);

/** @param {Document} page */
const inviteOf = (page) => page.querySelector("#link")?.getAttribute("value");

// Only the owner's page has the invite, so this also notices a change of owner.
const refresh = keepLive(LIVE_MS, (fresh) => inviteOf(fresh) !== inviteOf(document));
setClock(Number(find("#group").dataset.now));
connectShareForm();
connectRaceForm(group);
follow(path, "", hearProgramme, refresh);

let due = 0;

/** @param {{contests: Summary[]}} answer */
function hearProgramme({ contests }) {
  const now = contests.map(({ id, phase, opens }) => `${id} ${phase} ${opens};`).sort();
  if (now.join("") === find("[data-programme]").dataset.programme) return;
  clearTimeout(due);
  due = setTimeout(refresh, Math.random() * MEMBER_MS * Number(find("[data-crowd]").dataset.crowd));
}

setInterval(() => {
  const left = document.querySelector("[data-until]");
  if (left) setText(left, formatLeft(Number(left.getAttribute("data-until"))));
}, TICK_MS);

onSubmit("#season-form", async () => {
  if (!(await confirmed("season"))) return;
  await call("POST", `${path}/season`);
  location.reload();
});

find("#members").addEventListener("click", ({ target }) => {
  const row = target instanceof HTMLButtonElement && target.closest("li");
  if (!row) return;
  const name = row.querySelector("bdi")?.textContent ?? "";
  find("#member-heading").textContent = name;
  find("#member-form input", HTMLInputElement).value = name;
  find("#member-form .note").textContent = "";
  for (const button of memberDialog.querySelectorAll("[data-for-others]")) {
    button.toggleAttribute("hidden", "me" in row.dataset);
  }
  memberDialog.dataset.member = row.dataset.member;
  memberDialog.showModal();
});

onSubmit("#member-form", async ({ fields, button: { value: action } }) => {
  const member = Number(memberDialog.dataset.member);
  if (action === "cancel") return memberDialog.close();
  if (action === "rename") await call("PUT", `${path}/members/${member}`, fields);
  else if (!(await confirmed(action))) return;
  else if (action === "hand-over") await call("PATCH", path, { owner: member });
  else await call("DELETE", `${path}/members/${member}`);
  // Whoever is removed could come back as a new player, with the link that they have.
  if (action === "remove") await call("POST", `${path}/invite`);
  if (action === "leave") location.replace(siteUrl("/groups"));
  else location.reload();
});

onSubmit("#settings-form", async ({ fields, form }) => {
  const games = new FormData(form).getAll("games");
  if (!games.length) return [t("Choose at least one game.")];
  await call("PATCH", path, { ...fields, games });
  location.reload();
});

onSubmit("#invite-form", async () => {
  if (!(await confirmed("invite"))) return;
  await call("POST", `${path}/invite`);
  location.reload();
});

onSubmit("#close-form", async () => {
  if (!(await confirmed("close"))) return;
  await call("DELETE", path);
  location.replace(siteUrl("/groups"));
});
