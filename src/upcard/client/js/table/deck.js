// Pictures of cards, cut from the deck's sprite. Each is a whole image and not a `<use>`, whose
// shapes would all join the page, to be styled and laid out again whenever a card moves.

import { element, svgElement } from "../dom.js";
import { onSettingsChange, settings } from "../settings.js";

/** @import { Face } from "./geometry.js" */

const response = await fetch(new URL("../../deck.svg", import.meta.url));
const sprite = new DOMParser().parseFromString(await response.text(), "image/svg+xml");

/** @type {Map<string, HTMLImageElement>} Holding an image keeps it ready to be shown at once. */
const images = new Map();
/** @type {Map<string, string>} An image cannot see the page's colours, so they are written in. */
const inks = new Map();
/** @type {Map<string, string>} */
const sources = new Map();
/** @type {Set<Face>} */
const prepared = new Set();

onSettingsChange(() => {
  for (const cache of [images, inks, sources, prepared]) cache.clear();
});

/** @param {string} id */
function part(id) {
  return /** @type {Element} */ (sprite.getElementById(id));
}

/** @param {string} variable */
function ink(variable) {
  const colour = inks.get(variable) ?? getComputedStyle(document.body).getPropertyValue(variable);
  inks.set(variable, colour);
  return colour;
}

/** @param {string} id */
function cutOut(id) {
  const parts = new Set([part(id)]);
  for (const { outerHTML } of parts) {
    for (const [, used] of outerHTML.matchAll(/href="#([^"]+)"/g)) parts.add(part(used));
  }
  const [card, ...definitions] = [...parts].map(({ outerHTML }) => outerHTML);
  const markup = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">
    <defs>${definitions.join("")}</defs>${card}</svg>`;
  const inked = markup.replace(/var\(([\w-]+),[^)]*\)/g, (_, variable) => ink(variable));
  return `data:image/svg+xml,${encodeURIComponent(inked)}`;
}

/**
 * The address of a card's face, or of its back for no name.
 * @param {string} name
 * @param {Face} [face]
 */
export function artOf(name, face = "normal") {
  const id = !name ? `back-${settings.back}` : face === "normal" ? name : `${name}-${face}`;
  const known = sources.get(id);
  if (known) return known;
  const source = cutOut(id);
  sources.set(id, source);
  images.set(id, element("img", { src: source }));
  return source;
}

/**
 * Get a pack's faces ready one by one, in spare time, so that no move has to.
 * @param {string[]} names
 * @param {Face} face
 */
export function prepareArt(names, face) {
  if (prepared.has(face)) return;
  prepared.add(face);
  const waiting = [...new Set(names)];
  const later = () => (window.requestIdleCallback ?? setTimeout)(next);
  const next = () => {
    artOf(/** @type {string} */ (waiting.pop()), face);
    if (waiting.length) later();
  };
  later();
}

/** @param {string} name Empty for a back. */
export function cardPicture(name) {
  return element("img", { src: artOf(name), alt: "", draggable: "false" });
}

/** @param {string} suit */
export function suitPicture(suit) {
  const shape = document.importNode(part(`suit-${suit}`), true);
  shape.removeAttribute("id");
  return svgElement("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, shape);
}
