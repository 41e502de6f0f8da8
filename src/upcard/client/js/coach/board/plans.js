// The board's plans as a row of buttons: the best three, the player's move, and a kept side line.

import { element, setAttribute } from "../../dom.js";
import { formatFacts } from "../../format.js";
import { t } from "../../i18n/index.js";
import { formatChance } from "../../stats/figures.js";
import { announce } from "../../table/messages.js";
import { moveWords } from "../../table/words.js";
import { briefMove, chanceWords } from "../words.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Board, Choice } from "./board.js" */

export class Plans {
  element = element("div", { class: "plans", role: "group", "aria-label": t("Plans") });
  /** @type {unknown[]} What the buttons were made of. Making them anew would lose the focus. */
  #drawn = [];
  #board;
  #table;
  #picked;

  /**
   * @param {Board} board
   * @param {Table} table
   * @param {boolean} [picked] Whether the deal was picked to be winnable.
   */
  constructor(board, table, picked = false) {
    this.#board = board;
    this.#table = table;
    this.#picked = picked;
  }

  draw() {
    const { origin, node, own, choices, analysis, status, failed, plan } = this.#board;
    const bookmark = node === origin ? origin.bookmark : null;
    const facts = [origin, own, choices[0], analysis, status, failed, bookmark];
    if (facts.some((fact, at) => fact !== this.#drawn[at])) {
      const fresh = analysis && analysis !== this.#drawn[3];
      if (fresh) announce(choices.map((choice) => this.#words(choice)).join(" "));
      this.#drawn = facts;
      const kept = bookmark && button("kept", t("Side line"), () => this.#board.goTo(bookmark));
      this.element.replaceChildren(...this.#buttons(), kept ?? "");
    }
    for (const each of this.element.querySelectorAll("[data-move]")) {
      setAttribute(each, "aria-pressed", String(each.getAttribute("data-move") === plan?.move));
    }
    return this.element;
  }

  #buttons() {
    const board = this.#board;
    const { origin, own, choices, analysis, status, failed } = board;
    if (origin.won || origin.unnamed.length) return [];
    const note = element("p", { role: "status" }, status || t("Thinking…"));
    if (failed) return [note, button("again", t("Ask again"), () => board.analyse(true))];
    if (!analysis && (status || !choices.length)) return [note];
    const awaited = own && !choices.some(({ move }) => move === own);
    const all = awaited ? [...choices, { move: own, line: [own], steps: [] }] : choices;
    return all.map((choice) => this.#button(choice));
  }

  /** @param {Choice} choice */
  #button(choice) {
    const board = this.#board;
    const { move, chance, steps } = choice;
    const own = move === board.own;
    const made = button(own ? "plan own" : "plan", "", () => board.choose(choice));
    made.dataset.move = move;
    made.ariaLabel = this.#words(choice);
    made.style.setProperty("--chance", String(chance ?? 0));
    made.append(
      briefMove({ table: this.#table }, board.origin.position, move),
      element(
        "b",
        {},
        chance === undefined ? "…" : board.tree.game.fitted ? formatChance(chance) : "",
      ),
      element("small", {}, own ? t("Your move") : (steps[0] ?? "")),
    );
    return made;
  }

  /** @param {Choice} choice */
  #words({ move, chance }) {
    const { tree, origin, own } = this.#board;
    const words = moveWords(this.#table, origin.position, move);
    const worth = chance !== undefined && chanceWords(tree.game, chance, this.#picked);
    return formatFacts([move === own && t("Your move"), worth ? `${words} ${worth}.` : words]);
  }
}

/**
 * @param {string} classes
 * @param {string} label
 * @param {() => void} press
 */
function button(classes, label, press) {
  const made = element("button", { type: "button", class: classes }, label);
  made.addEventListener("click", press);
  return made;
}
