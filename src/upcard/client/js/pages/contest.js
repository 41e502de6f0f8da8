import { ApiError, call } from "../api.js";
import { takeDeal } from "../contests/calls.js";
import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { confirmed, connectShareForm, onSubmit } from "./forms.js";
import { keepLive } from "./live.js";

const LIVE_MS = { open: 4000, closed: 30_000 };

const { id = "", open } = find("#contest").dataset;
const isOpen = open !== undefined;

const refresh = keepLive(
  isOpen ? LIVE_MS.open : LIVE_MS.closed,
  (fresh) => isOpen && !fresh.querySelector("#contest[data-open]"),
);
connectShareForm();

onSubmit("#play-form", async ({ fields, note }) => {
  const deal = Number(find("#turn [data-deal]").dataset.deal);
  const name = fields.name?.trim() || undefined;
  const waiting = () => note.replaceChildren(t("Shuffling…"));
  try {
    return location.assign(await takeDeal(id, { deal, name }, waiting));
  } catch (error) {
    if (error instanceof ApiError && error.status === 409) await refresh();
    throw error;
  }
});

onSubmit("#close-form", async () => {
  if (!(await confirmed("close"))) return;
  await call("POST", `/api/contests/${id}/close`);
  location.reload();
});
