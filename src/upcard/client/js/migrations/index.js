// Brings what earlier releases stored up to date. Their code is loaded only when there is work.

import { device, root } from "../storage.js";

/** Of the layout of storage. The releases before 2 stored none. */
const VERSION = 2;
/** Only earlier releases write these, as one does for as long as a tab of it stays open. */
const OLD_KEYS = /^(game|link|daily|outbox|save|result):/;

async function migrate() {
  const stored = device.read("layout")?.number ?? 0;
  // Sites under sub-paths shared the root's keys. Each takes a copy, unless the root has them now.
  const inherits = !stored && device !== root.device && !root.device.read("layout");
  const keys = (inherits ? root.device : device).keys("");
  if (keys.some((key) => inherits || OLD_KEYS.test(key))) {
    await (await import("./to-2.js")).migrate(inherits);
  }
  if (stored < VERSION) device.write("layout", { number: VERSION });
}

/** A page waits for this before it reads storage. After a failure, the next page tries again. */
export const migrated = migrate().catch(console.error);
