// A group's page: new contests, its members, and the owner's settings.

import { call } from "../api.js";
import { openContest } from "../contests/calls.js";
import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { siteUrl } from "../url.js";
import { confirmed, connectShareForm, onSubmit } from "./forms.js";
import { keepLive } from "./live.js";

const LIVE_MS = 20_000;

const group = find("#group").dataset.id;
const path = `/api/groups/${group}`;
const memberDialog = find("#member-dialog", HTMLDialogElement);

/** @param {Document} page */
const inviteOf = (page) => page.querySelector("#link")?.getAttribute("value");

// Only the owner's page has the invite, so this also notices a change of owner.
keepLive(LIVE_MS, (fresh) => inviteOf(fresh) !== inviteOf(document));
connectShareForm();

onSubmit("#contest-form", ({ fields: { game, deals, hours, winnable } }) => {
  const size = { deals: Number(deals), hours: Number(hours) };
  return openContest({ game, group, ...size, winnable: Boolean(winnable) });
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
