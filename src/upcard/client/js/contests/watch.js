// Watching a contest's game, once the contest has closed.

import { t } from "../i18n/index.js";
import { paced } from "../table/motion.js";
import { moveWords } from "../table/words.js";

/** @import { Controller } from "../session/controller.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Remote } from "./link.js" */

/**
 * @param {Controller} play
 * @param {Session} session
 * @param {Remote} remote
 * @param {() => void} onClose
 */
export async function watch(play, { positions, moves, won }, { name, ms }, onClose) {
  const [{ Viewer }, { Spotlight }] = await Promise.all([
    import("../viewer/viewer.js"),
    import("../viewer/spotlight.js"),
  ]);
  const viewer = new Viewer(play, new Spotlight(play.table));
  viewer.open({
    title: t("Replay: {name}", { name: name ?? (ms === null ? t("Coach") : t("You")) }),
    positions,
    caption(index) {
      const move = index ? moveWords(play.table, positions[index - 1], moves[index - 1]) : "";
      if (index < moves.length) return move || t("At the deal.");
      return `${move} ${won ? t("Won!") : t("The game ended here.")}`;
    },
    onClose,
  });
  if (paced(1)) viewer.play(true);
}
