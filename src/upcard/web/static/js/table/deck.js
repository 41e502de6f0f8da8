import { svgElement } from "../dom.js";
import { settings } from "../settings.js";

const SPRITE = new URL("../../deck.svg", import.meta.url).pathname;

/**
 * The address of a card's face in the chosen deck, or of its back for no name.
 * @param {string} name
 */
export function artOf(name) {
  if (!name) return `${SPRITE}#back-${settings.back}`;
  return `${SPRITE}#${name}${settings.print === "large" ? "-large" : ""}`;
}

/**
 * @param {string} href
 * @param {string} viewBox
 */
function picture(href, viewBox) {
  return svgElement("svg", { viewBox, "aria-hidden": "true" }, svgElement("use", { href }));
}

/** @param {string} name Empty for a back. */
export function cardPicture(name) {
  return picture(artOf(name), "0 0 100 140");
}

/** @param {string} suit */
export function suitPicture(suit) {
  return picture(`${SPRITE}#suit-${suit}`, "0 0 100 100");
}
