// Sends any daily result that the network held up, then shows the page with it counted.

import { flush } from "../session/outbox.js";

let counted = false;
addEventListener("dailyanswer", () => {
  counted = true;
});
flush().then(() => counted && location.reload());
