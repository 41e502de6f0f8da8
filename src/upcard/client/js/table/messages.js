// What the table says: a line that everyone sees, and announcements for screen readers.

import { element, find } from "../dom.js";
import { settings } from "../settings.js";
import { onceMoving } from "./motion.js";

const SHOWN_MS = 3000;
const MS_A_LETTER = 45;
const ANNOUNCEMENTS_KEPT = 4;

let timer = 0;

/**
 * Tell screen readers alone. Each message is a new node, so that a repeat is read out too.
 * @param {string | (() => string)} text A function, where the wording could delay a move.
 */
export function announce(text) {
  onceMoving(() => {
    const log = find("#announcements");
    log.append(element("p", {}, typeof text === "string" ? text : text()));
    if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
  });
}

/**
 * Tell everyone, for as long as it takes to read.
 * @param {string} text
 */
export function say(text) {
  const toast = find("#toast");
  toast.textContent = text;
  toast.hidden = false;
  announce(text);
  clearTimeout(timer);
  timer = setTimeout(hush, SHOWN_MS + text.length * MS_A_LETTER);
}

export function hush() {
  find("#toast").hidden = true;
}

/** @type {Promise<typeof import("./sound.js")> | undefined} Only those who want sound load it. */
let synthesiser;

/**
 * @param {keyof typeof import("./sound.js").sounds} name
 * @param {number} [streak]
 */
export function sound(name, streak = 0) {
  if (!settings.sound) return;
  synthesiser ??= import("./sound.js");
  synthesiser.then(({ sounds }) => sounds[name](streak));
}
