import { dialog, openDialog } from "../table/actions.js";

/**
 * @param {"unrank" | "unrank-replay"} [name] The warning for the coach, or that for a replay.
 * @returns {Promise<boolean>} Whether the player would rather have help than stay ranked.
 */
export function agreesToUnrank(name = "unrank") {
  const warning = dialog(name);
  warning.returnValue = "";
  openDialog(name);
  return new Promise((resolve) => {
    warning.addEventListener("close", () => resolve(warning.returnValue === "agree"), {
      once: true,
    });
  });
}
