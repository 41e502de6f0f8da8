import { ApiError, call } from "../api.js";
import { siteUrl } from "../url.js";
import { onSubmit } from "./forms.js";

onSubmit("#group-form", async ({ fields }) => {
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const { id } = await call("POST", "/api/groups", { ...fields, zone }).catch((error) => {
    // The device may name a zone that the server has not heard of. The owner can set one later.
    if (error instanceof ApiError && error.body.code === "bad_zone") {
      return call("POST", "/api/groups", fields);
    }
    throw error;
  });
  location.assign(siteUrl(`/groups/${id}`));
});
