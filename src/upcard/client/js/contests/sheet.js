// The one dialog of a sealed game. It is built here, so that other games' pages do without it.

import { element, find, setText } from "../dom.js";
import { openDialog } from "../table/actions.js";

export class Sheet {
  #title = element("h2", { id: "sealed-title" });
  #body = element("div");
  #note = element("p", { id: "sealed-note", role: "status" });
  #buttons = element("div", { class: "buttons" });
  #dialog = element(
    "dialog",
    { id: "sealed-dialog", class: "sheet", "aria-labelledby": "sealed-title" },
    ...[this.#title, this.#body, this.#note, this.#buttons],
  );

  constructor() {
    find("#table").append(this.#dialog);
    // A game that is over has nothing behind its dialog to go back to.
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.dataset.status !== "playing") openDialog("sealed");
    });
  }

  /**
   * @param {string} status The game's.
   * @param {string} title
   * @param {(Node | string)[]} paragraphs
   * @param {HTMLElement[]} buttons
   */
  open(status, title, paragraphs, buttons) {
    this.#dialog.dataset.status = status;
    setText(this.#title, title);
    this.#body.replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
    this.#buttons.replaceChildren(...buttons);
    this.tell("");
    openDialog("sealed");
    buttons[0].focus();
  }

  /** @param {string} text */
  tell(text) {
    setText(this.#note, text);
  }
}

/**
 * @param {string} action
 * @param {string} label
 */
export function actionButton(action, label, primary = false) {
  const look = primary ? "button primary" : "button";
  return element("button", { class: look, type: "button", "data-action": action }, label);
}
