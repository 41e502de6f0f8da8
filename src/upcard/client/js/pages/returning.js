// The top of a returning player's home page.

import { find, setText } from "../dom.js";
import { formatFacts } from "../format.js";
import { t } from "../i18n/index.js";
import { dailyUrl } from "../links.js";
import { findGame } from "../rules/index.js";
import { showContinue } from "../session/continue.js";
import { allSaves } from "../session/saves.js";
import { Session } from "../session/session.js";
import { dailyDate } from "../stats/played.js";
import { pictureOf } from "../table/picture.js";
import { followToday } from "./today.js";

showContinue(find("#continue"), 3, (save) => {
  const session = Session.fromSave(save);
  return session ? pictureOf(session.game, session.position) : "";
});

await followToday(({ game }) => {
  const date = new Date().toJSON().slice(0, 10);
  const own = allSaves().filter(({ played }) => played.game === game && dailyDate(played) === date);
  const won = own.some(({ played }) => played.ending === "won");
  // With no date, the server says which day it is.
  find("#daily-deal", HTMLAnchorElement).href = dailyUrl(game, "");
  setText(find("#daily-deal span"), formatFacts([findGame(game).title, won && t("Won!")]));
});
find("#today").dataset.ready = "";
