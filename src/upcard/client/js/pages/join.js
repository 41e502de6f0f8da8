import { call } from "../api.js";
import { siteUrl } from "../url.js";
import { onSubmit } from "./forms.js";

onSubmit("#join-form", async ({ fields, form }) => {
  const { invite, onward = "" } = form.dataset;
  await call("POST", "/api/groups/join", { ...fields, invite });
  location.replace(siteUrl(onward));
});
