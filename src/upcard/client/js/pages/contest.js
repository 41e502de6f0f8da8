import { call } from "../api.js";
import { takeDeal } from "../contests/calls.js";
import { find } from "../dom.js";
import { confirmed, connectShareForm, onSubmit } from "./forms.js";
import { keepLive } from "./live.js";

const LIVE_MS = { open: 4000, closed: 30_000 };

const { id = "", open } = find("#contest").dataset;
const isOpen = open !== undefined;

keepLive(
  isOpen ? LIVE_MS.open : LIVE_MS.closed,
  (fresh) => isOpen && !fresh.querySelector("#contest[data-open]"),
);
connectShareForm();

onSubmit("#play-form", async ({ fields }) => {
  if (fields.name?.trim()) await call("PUT", "/api/me", fields);
  location.assign(await takeDeal(id));
});

onSubmit("#close-form", async () => {
  if (!(await confirmed("close"))) return;
  await call("POST", `/api/contests/${id}/close`);
  location.reload();
});
