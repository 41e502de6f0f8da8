// The time until the next deals, by the server. The date on the device is never read.

import { call } from "../api.js";
import { element, setText } from "../dom.js";
import { formatTime } from "../format.js";
import { t } from "../i18n/index.js";
import { siteUrl } from "../url.js";

/** @param {HTMLElement} display With the server's `data-now` and `data-expires`, in ms. */
export function countDown(display) {
  const expires = Number(display.dataset.expires);
  let end = performance.now() + expires - Number(display.dataset.now);
  const timer = setInterval(show, 250);

  function show() {
    const left = end - performance.now();
    if (left > 0) return setText(display, formatTime(Math.ceil(left / 1000) * 1000));
    clearInterval(timer);
    display.replaceChildren(element("a", { href: siteUrl("/daily") }, t("Out now")));
  }

  // The page's timer may stand still while the device sleeps.
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) return;
    const overview = await call("GET", "/api/daily").catch(() => null);
    if (overview) end = performance.now() + expires - overview.now;
  });
}
