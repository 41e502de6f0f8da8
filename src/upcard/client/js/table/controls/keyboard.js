// A whole game by keys. The table is one tab stop, and the arrows move within it.

import { DRAW } from "../../rules/notation.js";

/** @import { PileView } from "../pile.js" */
/** @import { Grip, Table } from "../table.js" */
/** @import { Play } from "./index.js" */
/** @import { MoveInput } from "./input.js" */

/** Keys that press the button with that `data-action`. */
const SHORTCUTS = new Map(
  Object.entries({
    u: "undo",
    z: "undo",
    r: "redo",
    y: "redo",
    h: "hint",
    c: "coach",
    n: "new",
    p: "pause",
    m: "menu",
    "?": "keys",
  }),
);

export class Keyboard {
  /** @type {Grip} */
  #at = { pile: "1", size: 1 };
  /** Whether the player's focus is on the table, even while its card is being moved. */
  #engaged = false;
  #table;
  #play;
  #input;

  /**
   * @param {Table} table
   * @param {Play} play
   * @param {MoveInput} input
   */
  constructor(table, play, input) {
    this.#table = table;
    this.#play = play;
    this.#input = input;
    addEventListener("keydown", (event) => {
      // A keyboard on a phone's screen types only into fields.
      if (!isField(event.target)) document.documentElement.dataset.keyboard = "";
      if (this.#press(event)) event.preventDefault();
    });
    addEventListener("focusin", ({ target }) => {
      const grip = table.gripOf(target);
      this.#engaged = grip !== null;
      if (grip) this.#rest(grip);
    });
    // A click must not scroll the page to a card, or leave a focus ring on it.
    table.element.addEventListener("mousedown", (event) => event.preventDefault());
    addEventListener("pointerdown", () => {
      this.#engaged = false;
    });
    table.addEventListener("shown", () => this.#recover());
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key meant something here.
   */
  #press(event) {
    const { target, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (altKey || isField(target) || scrolledAway(this.#table.element)) return false;
    const key = keyOf(event);
    if (ctrlKey || metaKey) {
      return "zy".includes(key) && pressButton(key === "z" && !shiftKey ? "undo" : "redo");
    }
    const action = SHORTCUTS.get(key);
    if (action) return pressButton(action);
    if (!this.#play.live || document.querySelector("dialog:modal")) return false;
    const onTable = this.#table.gripOf(target) !== null;
    // Away from the table, the keys that press buttons or scroll by lines keep their meaning.
    const unfocused = target === document.body && key === " ";
    if (!onTable && !unfocused && !/^(\d|[dflsw]|Escape|ArrowLeft|ArrowRight)$/.test(key))
      return false;
    if (unfocused) this.#focus(this.#at);
    this.#play.catchUp();
    return this.#act(key);
  }

  /** @param {string} key */
  #act(key) {
    const table = this.#table;
    const stops = this.#stops();
    const here = stops.findIndex((stop) => stop.name === this.#at.pile);
    const named = /^[\dw]$/.test(key) ? table.piles.get(key === "0" ? "10" : key) : undefined;
    const cells = stops.filter((stop) => stop.kind === "cell" || stop.kind === "reserve");
    this.#input.light(null);
    if (key === "Enter" || key === " ")
      this.#input.tap(this.#at, key === " " ? "always" : "as set");
    else if (key === "d" || key === "s") this.#draw();
    else if (key === "l") this.#input.light(this.#at);
    else if (key === "Escape") this.#input.putBack();
    else if (key === "ArrowUp" || key === "ArrowDown") this.#climb(key === "ArrowUp" ? 1 : -1);
    else if (key === "ArrowLeft") this.#visit(stops.at(here - 1));
    else if (key === "ArrowRight") this.#visit(stops[(here + 1) % stops.length]);
    else if (key === "Home" || key === "End") this.#visit(stops.at(key === "Home" ? 0 : -1));
    else if (key === "f") this.#visit(cells[(cells.indexOf(stops[here]) + 1) % cells.length]);
    else if (named && stops.includes(named)) this.#visit(named);
    else return false;
    return true;
  }

  #draw() {
    if (this.#table.plan.stock !== "none") this.#play.move(DRAW);
  }

  /**
   * What focus can rest on in a pile, top card first.
   * @param {PileView} pile
   * @returns {Grip[]}
   */
  #gripsIn({ name, kind, cards }) {
    const table = this.#table;
    return [...cards.map((_, index) => index + 1), 0]
      .map((size) => ({ pile: name, size }))
      .filter((grip) => {
        const { role, ariaDisabled } = table.elementOf(grip);
        return role === "button" && !(kind === "place" && ariaDisabled);
      });
  }

  /** The piles that the arrows visit: columns and places from left to right, then the others. */
  #stops() {
    /** @param {PileView} pile */
    const aside = ({ kind }) => Number(kind !== "column" && kind !== "place");
    /** @param {PileView} pile Columns may wrap into rows. */
    const across = ({ kind, name, box }) => (kind === "column" ? Number(name) : box.x);
    return [...this.#table.piles.values()]
      .filter((pile) => this.#gripsIn(pile).length)
      .sort((a, b) => aside(a) - aside(b) || across(a) - across(b) || a.box.y - b.box.y);
  }

  /**
   * Move through a pile's cards, and past its end to the nearest pile in that direction.
   * @param {1 | -1} up
   */
  #climb(up) {
    const pile = this.#table.pile(this.#at.pile);
    const grips = this.#gripsIn(pile);
    const next = grips[grips.findIndex((grip) => grip.size === this.#at.size) + up];
    if (next) return this.#focus(next);
    const beyond = this.#stops().filter(({ box }) => (pile.box.y - box.y) * up > box.width / 3);
    this.#visit(nearest(beyond, pile));
  }

  /** @param {PileView | undefined} pile */
  #visit(pile) {
    if (pile) this.#focus(this.#gripsIn(pile)[0]);
  }

  /** @param {Grip} grip */
  #focus(grip) {
    this.#table.elementOf(grip).focus({ preventScroll: true });
  }

  /**
   * Make a grip the table's one tab stop.
   * @param {Grip} grip
   */
  #rest(grip) {
    const table = this.#table;
    for (const old of table.element.querySelectorAll("[tabindex='0']")) {
      old.setAttribute("tabindex", "-1");
    }
    this.#at = grip;
    table.elementOf(grip).tabIndex = 0;
  }

  /** After the cards have moved, stay on the same pile, or else on the nearest. */
  #recover() {
    const pile = this.#table.pile(this.#at.pile);
    const stops = this.#gripsIn(pile).length ? [pile] : this.#stops();
    const alike = stops.filter(({ kind }) => kind === pile.kind);
    const stop = nearest(alike.length ? alike : stops, pile);
    if (!stop) return;
    const grips = this.#gripsIn(stop);
    const drawing = stop === pile && pile.kind === "stock" && this.#at.size === 0;
    this.#rest(drawing ? this.#at : grips[0]);
    if (this.#engaged) this.#focus(this.#at);
  }
}

/**
 * @param {PileView[]} piles
 * @param {PileView} origin
 */
function nearest(piles, { box }) {
  /** @param {PileView} pile */
  const distance = (pile) => Math.hypot(pile.box.x - box.x, pile.box.y - box.y);
  return [...piles].sort((first, second) => distance(first) - distance(second)).at(0);
}

/**
 * A key that types no Latin letter, as in Russian or Arabic, goes by its place on the keyboard.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  if (key === "؟") return "?";
  if (/^Key|^Digit/.test(code) && /[^ -~]/.test(key)) return code.slice(-1).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

/** @param {EventTarget | null} target */
function isField(target) {
  return target instanceof Element && target.closest("input, select, textarea") !== null;
}

/** @param {HTMLElement} felt */
function scrolledAway(felt) {
  return scrollY > felt.clientHeight / 2;
}

/** @param {string} action While a dialog is open, only its own buttons answer. */
function pressButton(action) {
  const within = document.querySelector("dialog:modal") ?? document;
  const button = within.querySelector(`[data-action="${action}"]`);
  if (button instanceof HTMLElement) button.click();
  return button !== null;
}
