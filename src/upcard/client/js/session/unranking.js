import { dialog, openDialog } from "../table/actions.js";

/** @returns {Promise<boolean>} Whether the player would rather have help than stay ranked. */
export function agreesToUnrank() {
  const warning = dialog("unrank");
  warning.returnValue = "";
  openDialog("unrank");
  return new Promise((resolve) => {
    warning.addEventListener("close", () => resolve(warning.returnValue === "agree"), {
      once: true,
    });
  });
}
