// Typing a position in: a tap on the table chooses the place, and the keypad names its card.

import { element, find } from "../dom.js";
import { cardFace, cardWords } from "../i18n/cards.js";
import { t, tn } from "../i18n/index.js";
import { refusalText } from "../i18n/refusals.js";
import { RANKS, toCard, UNKNOWN } from "../rules/cards.js";
import { HOME, STOCK, WASTE } from "../rules/notation.js";
import { enableAction, onAction } from "../table/actions.js";
import { say } from "../table/messages.js";
import { pileWords } from "../table/words.js";
import { askForStock, offerChoices } from "./doubts.js";
import * as drafts from "./draft.js";
import { stockSizes, withStock } from "./reading.js";
import { enterRun } from "./runs.js";
import { beginDraft } from "./setup.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Grip, Table } from "../table/table.js" */
/** @import { Slot } from "./draft.js" */
/** @import { Editing, History } from "./history.js" */
/** @import { Keypad } from "./keypad.js" */
/** @import { Picture } from "./picture.js" */

export class Editor {
  #game;
  #table;
  #history;
  #keypad;
  #picture;
  #base = find("#base select", HTMLSelectElement);
  #redeals = find("#redeals-used select", HTMLSelectElement);

  /**
   * @param {Game} game
   * @param {Table} table
   * @param {History} history
   * @param {Keypad} keypad
   * @param {Picture} picture
   */
  constructor(game, table, history, keypad, picture) {
    this.#game = game;
    this.#table = table;
    this.#history = history;
    this.#keypad = keypad;
    this.#picture = picture;
    const limit = Number.isFinite(game.rules.piles.redeals) ? game.rules.piles.redeals : 0;
    this.#base.append(...RANKS.map((rank) => new Option(cardFace(rank), rank)));
    for (let used = 0; used <= limit; used += 1) this.#redeals.append(new Option(String(used)));
    this.#base.onchange = () => this.#change({ base: this.#base.value });
    this.#redeals.onchange = () => this.#change({ redealsUsed: Number(this.#redeals.value) });

    onAction("face-down", () => this.#enter(UNKNOWN));
    onAction("remove", () => this.#take(drafts.remove(this.#step.draft, this.#step.slot)));
    onAction("insert", () => this.#take(drafts.insert(this.#step.draft, this.#step.slot)));
    onAction("next-pile", () =>
      this.#select(drafts.nextPile(game, this.#step.draft, this.#step.slot)),
    );
    onAction("fill-stock", () => this.#change(drafts.fillStock(game, this.#step.draft)));
    onAction("solve", () => this.#solve());
  }

  get #step() {
    return /** @type {Editing} */ (this.#history.current);
  }

  show() {
    const [game, table, { draft, slot }] = [this.#game, this.#table, this.#step];
    if (!drafts.pileNames(game).includes(slot.pile)) {
      return this.#select(drafts.firstSlot(game, draft));
    }
    const { left, surplus } = drafts.tally(game, draft);
    const slots = drafts.slotsOf(game, draft);
    const replaced = drafts.pileOf(draft, slot.pile).names[slot.index] ?? UNKNOWN;
    /** @param {(slot: (typeof slots)[number]) => boolean} test */
    const grips = (test) => slots.filter(test).map((each) => this.#gripAt(each));

    table.show(drafts.shown(game, draft), "none");
    this.#mark("blank", ...grips(({ name, hidden }) => name === UNKNOWN && !hidden));
    this.#mark("face-down", ...grips(({ name, hidden }) => name !== UNKNOWN && hidden));
    this.#mark("doubled", ...grips(({ name }) => surplus.includes(name)));
    this.#mark("doubtful", ...drafts.doubtsOf(game, draft).map((each) => this.#gripAt(each)));
    this.#mark("cursor", this.#gripAt(slot));
    this.#showPile(slots.filter(({ pile }) => pile === slot.pile));
    this.#keypad.ask(
      [...left, replaced],
      (name, last) => this.#enter(name, last),
      (name) => {
        this.#history.undo();
        this.#enter(name);
      },
    );
    const question = this.#ask();
    find("#verdict").textContent = question ?? this.#whyNot() ?? t("Ready to solve.");
    find("#verdict").classList.toggle("fault", surplus.length > 0);
    find("[data-action='solve']").classList.toggle("ready", !this.#whyNot());
  }

  hide() {
    for (const mark of ["blank", "face-down", "doubled", "doubtful", "cursor"]) this.#mark(mark);
    this.#picture.point();
  }

  /** @param {drafts.Draft} draft What was read in a screenshot. */
  check(draft) {
    beginDraft(this.#game, this.#history, draft);
    this.#solveIfSettled();
  }

  /** Put the question that a screenshot leaves, if there is one. */
  #ask() {
    const [game, { draft }, doubt] = [this.#game, this.#step, this.#doubt];
    const doubts = drafts.doubtsOf(game, draft).length;
    this.#picture.point(doubt?.box);
    offerChoices(doubt, (name) => this.#enter(name));
    find("[data-action='insert']").hidden = !doubt?.box;
    const asked = draft.pictured && !doubts ? draft : null;
    const asks = askForStock(game, asked, (size) => this.#change(withStock(game, draft, size)));
    if (doubt) return t("Which card is this?");
    return asks && !this.#whyNot() ? t("Say what is left in the stock, then solve.") : null;
  }

  get #doubt() {
    const { draft, slot } = this.#step;
    return drafts.pileOf(draft, slot.pile).doubts?.find(({ index }) => index === slot.index);
  }

  #solveIfSettled() {
    const [game, { draft }] = [this.#game, this.#step];
    if (draft.pictured && !this.#whyNot() && stockSizes(game, draft).length < 2) this.#solve();
  }

  /** @param {Grip | null} grip */
  tap(grip) {
    if (!grip) return;
    const [game, { draft }] = [this.#game, this.#step];
    const pile = grip.pile[0] === HOME ? HOME : grip.pile;
    const index = drafts.pileOf(draft, pile).names.length - grip.size;
    const onCard = grip.size > 0 && pile !== HOME;
    this.#select(onCard ? { pile, index } : drafts.endOf(game, draft, pile));
  }

  /**
   * @param {string} name
   * @param {string} [last] The rank down to which a run goes on from it.
   */
  #enter(name, last = name[0]) {
    const [game, { draft, slot }] = [this.#game, this.#step];
    if (slot.index >= game.pack.length) return;
    const isRun = last !== name[0];
    this.#take(
      isRun ? enterRun(game, draft, slot, name, last) : drafts.enter(game, draft, slot, name),
    );
  }

  /**
   * The stock of a screenshot makes up for whatever changes elsewhere, and doubts come first.
   * @param {Editing} step
   */
  #take({ draft, slot }) {
    const [game, before, doubted] = [this.#game, this.#step, this.#doubt];
    const size = drafts.pileOf(draft, STOCK).names.length;
    const kept = draft.pictured && (doubted || ![STOCK, WASTE].includes(before.slot.pile));
    const changed = kept ? withStock(game, draft, size) : { ...draft, pictured: undefined };
    const next = drafts.firstBlank(game, changed) ? undefined : drafts.doubtsOf(game, changed)[0];
    const end = doubted && !doubted.box ? drafts.endOf(game, changed, slot.pile) : slot;
    const { pile, index } = next ?? end;
    this.#history.push({ draft: changed, slot: { pile, index } });
    if (doubted) this.#solveIfSettled();
  }

  /** @param {Partial<drafts.Draft>} fields */
  #change(fields) {
    const draft = { ...this.#step.draft, ...fields };
    this.#history.push({ draft, slot: drafts.endOf(this.#game, draft, this.#step.slot.pile) });
  }

  /** @param {Slot} slot */
  #select({ pile, index }) {
    this.#history.replace({ ...this.#step, slot: { pile, index } });
  }

  #solve() {
    const [game, { draft }, reason] = [this.#game, this.#step, this.#whyNot()];
    if (!reason)
      return this.#history.push({ start: drafts.toStart(game, draft), moves: [], floor: 0 });
    const open = drafts.doubtsOf(game, draft)[0] ?? drafts.firstBlank(game, draft);
    if (open) this.#select(open);
    else if (drafts.whyNotReady(game, draft)?.code === "stock_left") {
      this.#select(drafts.endOf(game, draft, STOCK));
    }
    say(reason);
  }

  #whyNot() {
    const doubts = drafts.doubtsOf(this.#game, this.#step.draft).length;
    if (doubts) return tn("{count} card to check.", "{count} cards to check.", doubts);
    const refusal = drafts.whyNotReady(this.#game, this.#step.draft);
    const size = refusal?.size ?? 0;
    if (refusal?.code === "blank")
      return tn("{count} card to enter.", "{count} cards to enter.", size);
    if (refusal?.code !== "stock_left") return refusal && refusalText(refusal);
    return tn("{count} card is left for the stock.", "{count} cards are left for the stock.", size);
  }

  /**
   * @param {Slot} slot
   * @returns {Grip}
   */
  #gripAt({ pile, index }) {
    const { names } = drafts.pileOf(this.#step.draft, pile);
    const { foundations } = this.#game.rules.piles;
    const own = foundations.find((name) => name[1] === names[index]?.[1]) ?? foundations[0];
    if (pile === HOME) return this.#table.topOf(own);
    return index < names.length ? { pile, size: names.length - index } : this.#table.topOf(pile);
  }

  /**
   * Unlike the table's own marks, these leave out the cards that lie on top.
   * @param {string} mark
   * @param {...Grip} grips
   */
  #mark(mark, ...grips) {
    const table = this.#table;
    for (const marked of table.element.querySelectorAll(`.${mark}`)) marked.classList.remove(mark);
    for (const grip of grips) table.elementOf(grip).classList.add(mark);
  }

  /**
   * The chosen pile as a row of buttons, which reaches the cards that the table stacks.
   * @param {ReturnType<typeof drafts.slotsOf>} slots
   */
  #showPile(slots) {
    const [game, { draft, slot }] = [this.#game, this.#step];
    const { pile } = slot;
    const buttons = slots.map(({ name, hidden, index }) => {
      const known = name !== UNKNOWN;
      const button = this.#button(index, known ? cardFace(name) : "?", cardWords(toCard(name, 0)));
      button.dataset.suit = name[1];
      button.classList.toggle("face-down", hidden);
      return button;
    });
    if (slots.length < drafts.capacity(game, pile)) {
      buttons.push(this.#button(slots.length, "+", t("Add a card")));
    }
    const row = find("#pile-cards");
    const focused = row.contains(document.activeElement);
    row.replaceChildren(...buttons);
    const current = buttons.find((button) => button.ariaCurrent);
    current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (focused) current?.focus();

    const kind = pile === HOME ? "home" : this.#table.pile(pile).kind;
    find("#pile-name").textContent = pileWords({ name: pile, kind });
    find("#base").hidden = !(pile === HOME && game.tables.deals_base);
    find("#redeals-used").hidden = !(pile === STOCK && this.#redeals.length > 1);
    find("[data-action='fill-stock']").hidden = pile !== STOCK;
    [this.#base.value, this.#redeals.value] = [drafts.baseOf(draft), String(draft.redealsUsed)];
    enableAction("remove", slots.length > 0);
  }

  /**
   * @param {number} index
   * @param {string} text
   * @param {string} label
   */
  #button(index, text, label) {
    const { slot } = this.#step;
    const button = element("button", { type: "button", "aria-label": label }, text);
    if (index === slot.index) button.ariaCurrent = "true";
    button.addEventListener("click", () => this.#select({ pile: slot.pile, index }));
    return button;
  }
}
