// Buttons say what they do with `data-action`, and dialogs are `#NAME-dialog`.

import { find, setAttribute } from "../dom.js";

/** A tap this soon after a dialog opened was meant for the table. */
const SURPRISE_MS = 700;

/** A second tap this soon, and this near the first, is the rest of a double tap. */
const DOUBLE_TAP = { ms: 350, px: 24 };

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
  /** @type {{button: Element, x: number, y: number, time: number} | null} */
  let last = null;
  let stray = false;
  /** @param {PointerEvent} event */
  const isStray = ({ target, clientX, clientY, timeStamp }) =>
    last !== null &&
    timeStamp - last.time < DOUBLE_TAP.ms &&
    Math.hypot(clientX - last.x, clientY - last.y) < DOUBLE_TAP.px &&
    !(target instanceof Node && last.button.contains(target));

  /** @param {PointerEvent} event */
  const onPress = (event) => {
    stray = event.pointerType !== "mouse" && isStray(event);
    if (stray) event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const { target, clientX: x, clientY: y, timeStamp: time, detail } = event;
    const button = target instanceof Element ? target.closest("button, a") : null;
    // A mouse's clicks come counted.
    if (detail > 0 && (stray || (detail === 2 && last && last.button !== button))) {
      event.preventDefault();
      event.stopPropagation();
    } else last = button && { button, x, y, time };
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
