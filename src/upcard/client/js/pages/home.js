// A newcomer's home page loads nothing more. theme.js has already chosen which top to paint.

import { migrated } from "../migrations/index.js";
import { device, onOtherTabs } from "../storage.js";

const SIGNS = ["saved:", "history"];

async function welcomeBack() {
  if (!SIGNS.some((key) => device.keys(key).length)) return;
  document.documentElement.dataset.returning = "";
  await import("./returning.js");
}

await migrated;
// A first game may have been played in another tab, or before Back led here.
for (const key of SIGNS) onOtherTabs(key, welcomeBack);
await welcomeBack();
