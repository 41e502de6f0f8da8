// Served in place of pages/play.js. It lays each game out on the page's own felt, with the real
// table and controls, and walks through it asking the hit test where every legal move begins and ends.

import { findGame } from "../rules/index.js";
import { DRAW, parseMove, STOCK } from "../rules/notation.js";
import { legalMoves, opening, play } from "../rules/rules.js";
import { shuffle } from "../rules/shuffle.js";
import { gripAt, pilesUnder } from "../table/aim.js";
import { labelCards } from "../table/controls/access.js";
import { MoveInput } from "../table/controls/input.js";
import { Keyboard } from "../table/controls/keyboard.js";
import { Pointer } from "../table/pointer.js";
import { Table } from "../table/table.js";

const FEWEST_MOVES = 15;
const MOST_MOVES = 300;
/** A finger cannot pick out less of a card than this, in pixels. */
const THINNEST = 8;

const sameGrip = (one, other) => one?.pile === other.pile && one.size === other.size;
const press = (key, target = document.activeElement) =>
  target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

class Walk {
  live = true;
  suggested = null;
  played = [];

  constructor(game, number, signal) {
    const old = document.querySelector(".felt");
    this.felt = old.cloneNode();
    old.replaceWith(this.felt);
    [this.game, this.position] = [game, opening(game, number)];
    // The controls listen to the window for as long as a page lives, and this one has many tables.
    const listen = addEventListener;
    window.addEventListener = (type, listener) => listen(type, listener, { signal });
    this.table = new Table(this.felt, game);
    this.input = new MoveInput(this.table, this);
    labelCards(this.table, game);
    new Pointer(this.table, this.input);
    new Keyboard(this.table, this, this.input);
    window.addEventListener = listen;
    this.table.show(this.position, "none");
    this.corner = this.felt.getBoundingClientRect();
  }

  on() {}
  catchUp() {}
  refuse() {}

  move(text) {
    this.position = play(this.game.rules, this.position, text);
    this.played.push(text);
    this.table.show(this.position, "none");
  }

  /** Whether the stock and its redeals are spent, or one that has no limit has gone round twice. */
  get isThrough() {
    const { piles, redeals, redealsUsed } = this.position;
    const { draw } = this.game.tables;
    if (draw?.redeals === null) return redealsUsed > 1 || !(piles.s.cards[0] || piles.w.cards[0]);
    return !piles.s?.cards.length && !(redeals && piles.w.cards.length);
  }

  /** The grips that may begin a move, and the one that it ends on. */
  gripsOf(text) {
    const move = parseMove(text);
    if (text !== DRAW) {
      const from = [{ pile: move.source, size: move.size }];
      return { from, to: this.table.topOf(this.table.landing(move)) };
    }
    const { cards, down } = this.position.piles[STOCK];
    const sizes = down ? [cards.length - down + 1, 0] : [0];
    return { from: sizes.map((size) => ({ pile: STOCK, size })) };
  }

  /** A point on the screen, in nothing's way, that both a finger and a mouse take for this grip. */
  pointOn(grip, isTarget = false) {
    const { table, corner, input } = this;
    const box = table.cardsOf(grip)[0]?.box ?? table.pile(grip.pile).box;
    // With cards in hand, a finger too means the target that it is on.
    const doubts = isTarget ? [() => 0] : [() => 0, (each) => input.doubt(each)];
    const means = (point) => doubts.every((doubt) => sameGrip(gripAt(table, point, doubt), grip));
    return [0.5, 0.15, 0.85]
      .map((across) => ({ x: box.x + across * box.width, y: box.y + 1 }))
      .find(
        ({ x, y }) =>
          means({ x, y }) &&
          means({ x, y: y + THINNEST - 1 }) &&
          this.felt.contains(document.elementFromPoint(corner.x + x, corner.y + y + THINNEST)),
      );
  }

  /** The grips that the arrows visit, going up only the piles in `tall`. */
  keyboardStops(tall) {
    // A real focus lays the page out at every key, so here it is only announced.
    const { focus } = HTMLElement.prototype;
    let focused = this.felt;
    HTMLElement.prototype.focus = function () {
      focused = this;
      this.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
    };
    const visit = (key) => {
      press(key, focused);
      return this.table.gripOf(focused);
    };
    const found = [];
    for (let top = visit("ArrowRight"); !found.some((grip) => sameGrip(grip, top)); ) {
      found.push(top);
      for (let size = 1; size < (tall[top.pile] ?? 0); size += 1) found.push(visit("ArrowUp"));
      top = visit("ArrowRight");
    }
    HTMLElement.prototype.focus = focus;
    document.activeElement.blur();
    return found;
  }

  faults(moves) {
    const tall = {};
    for (const { source, size } of moves.map(parseMove)) {
      tall[source] = Math.max(tall[source] ?? 0, size);
    }
    const [stops, touchable] = [this.keyboardStops(tall), new Map()];
    const touch = (grip, isTarget) => {
      const key = `${grip.pile} ${grip.size} ${isTarget}`;
      if (!touchable.has(key)) touchable.set(key, this.pointOn(grip, isTarget));
      return touchable.get(key);
    };
    const key = (grip) => stops.some((stop) => sameGrip(stop, grip));
    return moves.flatMap((move) => {
      const { from, to } = this.gripsOf(move);
      const checks = { touch: from.some((grip) => touch(grip, false)), key: !to || key(from[0]) };
      if (to) {
        const box = {
          ...this.table.pile(to.pile).topBox,
          width: this.table.cardsOf(from[0])[0].box.width,
        };
        checks["touch on the target"] = touch(to, true);
        checks["key on the target"] = key(to);
        checks.drop = pilesUnder(this.table, box, from[0].pile).includes(to.pile);
      }
      return Object.keys(checks).flatMap((way) => (checks[way] ? [] : `${move}: no ${way}`));
    });
  }

  make(text, how) {
    const { from, to } = this.gripsOf(text);
    if (how === "keyboard") {
      if (!to) return press("d");
      for (const grip of [from[0], to]) {
        this.table.elementOf(grip).focus({ preventScroll: true });
        press(" ");
      }
      return;
    }
    const start = from.map((grip) => this.pointOn(grip)).find(Boolean);
    const send = (type, { x, y }) => {
      const place = { clientX: this.corner.x + x, clientY: this.corner.y + y };
      this.felt.dispatchEvent(
        new PointerEvent(type, { ...place, pointerType: how, bubbles: true }),
      );
    };
    send("pointerdown", start);
    if (to) {
      const [{ box }, { topBox }] = [this.table.cardsOf(from[0])[0], this.table.pile(to.pile)];
      const x = start.x + topBox.x - box.x + (topBox.width - box.width) / 2;
      send("pointermove", { x, y: start.y + topBox.y - box.y });
    }
    send("pointerup", start);
  }
}

/** Walks one game. The answer says what could not be reached. */
window.walk = (name, options, number) => {
  const listening = new AbortController();
  const walk = new Walk(findGame(name, options), number, listening.signal);
  const { played, game } = walk;
  let faults = [];
  while (!faults.length && played.length < (walk.isThrough ? FEWEST_MOVES : MOST_MOVES)) {
    const [moves, count] = [legalMoves(game.rules, walk.position), played.length];
    if (!moves.length) break;
    faults = walk.faults(moves);
    if (faults.length) break;
    const draws = moves.includes(DRAW) && count % 4 >= (game.tables.piles.w ? 1 : 3);
    const move = draws ? DRAW : shuffle(moves, number + count)[0];
    const how = ["touch", "mouse", "keyboard"][count % 3];
    walk.make(move, how);
    if (played.slice(count).join() !== move) {
      faults = [`${move}: the ${how} played ${played.slice(count)}`];
    }
  }
  listening.abort();
  return { faults, line: played.join(" ") };
};
document.querySelector("#table").dataset.ready = "";
