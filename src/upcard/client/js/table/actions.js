// Buttons say what they do with `data-action`, and dialogs are `#NAME-dialog`.

import { find, setAttribute } from "../dom.js";
import { isDoubleTap } from "./taps.js";

/** A tap this soon after a dialog opened was meant for the table. */
const SURPRISE_MS = 700;

let openedAt = 0;

/**
 * Run a handler when any button for an action is pressed. Its dialog closes first, unless
 * the button is marked `data-stays`.
 * @param {string} action
 * @param {() => void} handler
 */
export function onAction(action, handler) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(`[data-action="${action}"]`);
    if (!button || button.ariaDisabled === "true") return;
    if (!button.hasAttribute("data-stays")) button.closest("dialog")?.close();
    handler();
  });
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {string} action
 * @param {boolean} enabled
 */
export function enableAction(action, enabled) {
  for (const button of document.querySelectorAll(`[data-action="${action}"]`)) {
    setAttribute(button, "aria-disabled", enabled ? null : "true");
  }
}

/** @param {string} name */
export function dialog(name) {
  return find(`#${name}-dialog`, HTMLDialogElement);
}

/** @param {string} name */
export function openDialog(name) {
  if (dialog(name).open) return;
  dialog(name).showModal();
  openedAt = performance.now();
}

/**
 * When a button gives way to something else, the rest of a double tap must not reach that. On a
 * button that stays, such as Undo, every tap counts.
 */
function ignoreStrayTaps() {
  /** @type {{button: Element, click: MouseEvent} | null} */
  let last = null;
  let stray = false;
  /** @param {MouseEvent} event */
  const elsewhere = ({ target }) =>
    last !== null && !last.button.contains(/** @type {Node} */ (target));

  /** @param {PointerEvent} event */
  const onPress = (event) => {
    stray = event.pointerType !== "mouse" && isDoubleTap(last?.click, event) && elsewhere(event);
    if (stray) event.stopPropagation();
  };
  /** @param {MouseEvent} click */
  const onClick = (click) => {
    const { target, detail } = click;
    // A mouse's clicks come counted, and a keyboard's count as none.
    if (detail > 0 && (stray || (detail === 2 && elsewhere(click)))) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      const button = target instanceof Element ? target.closest("button, a") : null;
      last = button && { button, click };
    }
  };
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}

export function connectDialogs() {
  ignoreStrayTaps();
  onAction("close", () => {});
  for (const name of ["menu", "settings", "keys"]) onAction(name, () => openDialog(name));
  for (const sheet of document.querySelectorAll("dialog:not([data-insistent])")) {
    // On the click, not the press: the same touch must not go on to reach a card behind it.
    sheet.addEventListener("click", (event) => {
      const { clientX: x, clientY: y, target } = /** @type {MouseEvent} */ (event);
      const { left, right, top, bottom } = sheet.getBoundingClientRect();
      const outside = x < left || x > right || y < top || y > bottom;
      const meant = performance.now() - openedAt > SURPRISE_MS;
      if (target === sheet && outside && meant) /** @type {HTMLDialogElement} */ (sheet).close();
    });
  }
  for (const link of document.querySelectorAll("dialog a[href^='#']")) {
    link.addEventListener("click", () => link.closest("dialog")?.close());
  }
}
