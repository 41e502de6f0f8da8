import { call } from "../api.js";
import { siteUrl } from "../url.js";
import { onSubmit } from "./forms.js";

onSubmit("#join-form", async ({ fields, form }) => {
  const { id } = await call("POST", "/api/groups/join", { ...fields, invite: form.dataset.invite });
  location.replace(siteUrl(`/groups/${id}`));
});
