// The player's settings. theme.js applies the same ones to the page before its first paint.

import { device, onOtherTabs } from "./storage.js";

/** Every setting with its choices, the default first. */
export const CHOICES = /** @type {const} */ ({
  theme: ["auto", "light", "dark"],
  table: ["green", "blue", "wine", "slate"],
  back: ["lattice", "peaks", "web", "waves"],
  colours: ["two", "four"],
  print: ["normal", "large"],
  speed: ["normal", "slow", "fast", "off"],
  hand: ["right", "left"],
  tap: ["move", "pick"],
  clock: [true, false],
  score: [true, false],
  autoReview: [true, false],
  autoHome: [true, false],
  sound: [false, true],
  liveCoach: [false, true],
  guard: [false, true],
});

/** @typedef {{-readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number]}} Settings */

/** @returns {Settings} */
function load() {
  const stored = device.read("settings") ?? {};
  const entries = Object.entries(CHOICES).map(([name, choices]) => [
    name,
    choices.find((choice) => choice === stored[name]) ?? choices[0],
  ]);
  return Object.fromEntries(entries);
}

export const settings = load();

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  device.write("settings", { ...device.read("settings"), ...changes });
  reloadSettings();
}

export function reloadSettings() {
  Object.assign(settings, load());
  dispatchEvent(new CustomEvent("settingschange", { detail: settings }));
}

/** @param {() => void} listener */
export function onSettingsChange(listener) {
  addEventListener("settingschange", listener);
}

onOtherTabs("settings", reloadSettings);
