// Small celebrations. They are decoration: they catch no input, and reduced motion has none.

import { element } from "../dom.js";
import { PACK, SUITS } from "../rules/cards.js";
import { cardPicture, suitPicture } from "./deck.js";
import { TALL } from "./geometry.js";
import { paced } from "./motion.js";

/** @import { Box } from "./geometry.js" */

/**
 * Animate a passing thing over the felt, centred on a point, and then remove it.
 * @param {HTMLElement} felt
 * @param {HTMLElement} thing
 * @param {{x: number | string, y: number}} at In pixels, or `x` as a CSS length.
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
function flash(felt, thing, at, keyframes, timing) {
  thing.classList.add("effect");
  thing.ariaHidden = "true";
  [thing.style.left, thing.style.top] = [
    typeof at.x === "number" ? `${at.x}px` : at.x,
    `${at.y}px`,
  ];
  felt.append(thing);
  thing.animate(keyframes, { fill: "both", ...timing }).onfinish = () => thing.remove();
}

/** @param {HTMLElement} felt */
export function clearEffects(felt) {
  for (const effect of felt.querySelectorAll(".effect")) effect.remove();
}

/** @param {Box} box */
function middleOf({ x, y, width }) {
  return { x: x + width / 2, y: y + (width * TALL) / 2 };
}

/**
 * Words that rise from a card.
 * @param {HTMLElement} felt
 * @param {Box} box
 * @param {string} text
 */
export function popText(felt, box, text) {
  if (!paced(1)) return;
  const { x, y } = middleOf(box);
  const edge = `${text.length * 0.3 + 0.5}em`;
  const at = { x: `clamp(${edge}, ${x}px, 100% - ${edge})`, y: Math.max(y, 56) };
  const keyframes = [
    { opacity: 0, transform: "scale(0.5)" },
    { opacity: 1, transform: "translateY(-14px) scale(1.1)", offset: 0.15 },
    { opacity: 1, transform: "translateY(-24px)", offset: 0.7 },
    { opacity: 0, transform: "translateY(-36px)" },
  ];
  flash(felt, element("div", { class: "cheer" }, text), at, keyframes, { duration: paced(1100) });
}

/**
 * A ring of small suits that flies out from a card.
 * @param {HTMLElement} felt
 * @param {Box} box
 * @param {number} count
 */
export function sparkle(felt, box, count) {
  if (!paced(1)) return;
  for (let index = 0; index < count; index += 1) {
    const turn = (index + Math.random() * 0.6) / count;
    const reach = (50 + box.width) * (0.6 + Math.random() * 0.5);
    const away = `translate(${Math.cos(turn * 2 * Math.PI) * reach}px, ${Math.sin(turn * 2 * Math.PI) * reach}px)`;
    const spark = element("div", { class: "spark" }, suitPicture(SUITS[index % SUITS.length]));
    const keyframes = {
      transform: ["scale(0.4)", `${away} rotate(${turn}turn)`],
      opacity: [1, 1, 0],
    };
    flash(felt, spark, middleOf(box), keyframes, { duration: paced(750), easing: "ease-out" });
  }
}

/**
 * A fountain of cards from the foot of the table.
 * @param {HTMLElement} felt
 */
export function fountain(felt) {
  if (!paced(1)) return;
  const { width, height } = felt.getBoundingClientRect();
  const size = Math.min(110, Math.max(48, width / 12));
  for (const [index, name] of PACK.slice(-32).reverse().entries()) {
    const across = Math.sin(index * 2.4) * width * 0.6;
    const rise = (height + size) * (0.7 + Math.random() * 0.3);
    const spin = Math.sign(across) * (0.5 + Math.random());
    const arc = Array.from({ length: 17 }, (_, step) => {
      const time = step / 16;
      const y = -rise * 4 * time * (1 - time);
      return `translate(${across * time}px, ${y}px) rotate(${spin * time}turn)`;
    });
    const card = element("div", {}, cardPicture(name));
    card.style.width = `${size}px`;
    const timing = { duration: 1900, delay: index * 45 };
    flash(felt, card, { x: width / 2, y: height + size }, { transform: arc }, timing);
  }
}
