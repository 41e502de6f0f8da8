// Naming a card: its rank, then its suit. Where only one suit is left of a rank, that is enough,
// but a suit that follows still counts: it is how an earlier slip comes to light.

import { element, find, setAttribute } from "../dom.js";
import { cardFace, cardWords, rankWord, suitWord } from "../i18n/cards.js";
import { RANKS, SUITS, toCard } from "../rules/cards.js";
import { announce } from "../table/messages.js";

export class Keypad {
  element = find("#keypad");
  #rank = "";
  /** @type {string[]} */
  #left = [];
  /** @type {(name: string) => void} */
  #take = () => {};
  /** @type {((name: string) => void) | undefined} */
  #correct;
  /** The card just taken for its rank alone. */
  #guessed = "";
  #keys;

  /** @param {string} suits Those of the game's pack. */
  constructor(suits) {
    const ranks = RANKS.map((rank, at) => this.#key(rank, rankWord(at + 1)));
    const own = SUITS.filter((suit) => suits.includes(suit));
    const suitKeys = own.map((suit) => this.#key(suit, suitWord(suit)));
    find("#ranks").prepend(...ranks);
    find("#suits").prepend(...suitKeys);
    this.#keys = new Map([...ranks, ...suitKeys].map((key) => [key.value, key]));
    addEventListener("keydown", (event) => {
      const { ctrlKey, metaKey, altKey } = event;
      const busy = document.querySelector("dialog:modal, select:focus");
      if (this.element.hidden || ctrlKey || metaKey || altKey || busy) return;
      // Of "10", the 1 is enough.
      const key = this.#keys.get(event.key === "1" ? "T" : event.key.toUpperCase());
      if (!key) return;
      event.preventDefault();
      key.click();
    });
  }

  /**
   * @param {string[]} left The cards that have no place yet.
   * @param {(name: string) => void} take
   * @param {(name: string) => void} [correct] Replaces the last card. Without it, none is guessed.
   */
  ask(left, take, correct) {
    [this.#left, this.#take, this.#correct] = [left, take, correct];
    this.#rank = this.#guessed = "";
    this.#show();
  }

  /**
   * @param {string} value
   * @param {string} label
   */
  #key(value, label) {
    const key = element("button", { type: "button", value, "aria-label": label }, cardFace(value));
    key.addEventListener("click", () => this.#press(value));
    return key;
  }

  /** @param {string} value */
  #press(value) {
    const suits = [...this.#keys.keys()].filter((key) => SUITS.includes(key));
    const fitting = [...new Set(this.#left.filter((name) => name[0] === value))];
    if (SUITS.includes(value)) {
      if (this.#rank) this.#name(this.#rank + value);
      else if (this.#guessed && this.#guessed[1] !== value) {
        this.#name(this.#guessed[0] + value, this.#correct);
      }
    } else if (suits.length === 1) {
      this.#name(value + suits[0]);
    } else if (fitting.length === 1 && this.#correct) {
      this.#name(fitting[0]);
      this.#guessed = fitting[0];
    } else {
      this.#rank = value;
      this.#show();
    }
  }

  /** @param {string} name */
  #name(name, take = this.#take) {
    announce(cardWords(toCard(name, 0)));
    take(name);
  }

  #show() {
    for (const [value, key] of this.#keys) {
      const isSuit = SUITS.includes(value);
      const wanted = isSuit ? this.#rank && this.#rank + value : value;
      key.classList.toggle("used", !this.#left.some((name) => name.startsWith(wanted)));
      if (!isSuit) setAttribute(key, "aria-pressed", String(value === this.#rank));
    }
  }
}
