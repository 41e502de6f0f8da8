import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

const { findGame, GAMES } = await load("rules/index.js");
const { legalMoves, opening, play } = await load("rules/rules.js");
const { cardBox, overlap, TALL } = await load("table/geometry.js");
const { layOut, planOf } = await load("table/layout/index.js");
const { INDEX } = await load("table/layout/frame.js");

/** The felt's size on each screen. */
const UPRIGHT = { "360x640": [360, 486], "390x844": [390, 686], tablet: [820, 1022] };
const WIDE = { "640x360": [534, 326], "844x390": [738, 356], desktop: [1280, 698] };

const games = [...GAMES.values()].flatMap((game) => [
  game,
  ...(game.choices.cells ?? []).slice(1).map((cells) => findGame(game.name, { cells })),
]);

/** The deal and every thirtieth position of a seeded random game. */
function positionsOf(game) {
  let seed = 1;
  const positions = [opening(game, 1)];
  for (let step = 0; step < 150; step += 1) {
    const moves = legalMoves(game.rules, positions.at(-1));
    if (!moves.length) break;
    seed = (seed * 16807) % 2147483647;
    positions.push(play(game.rules, positions.at(-1), moves[seed % moves.length]));
  }
  return positions.filter((_, index) => index % 30 === 0);
}

function spotsOf(game, { piles }, [width, height], preferences = {}) {
  return layOut({ frame: { width, height, ...preferences }, plan: planOf(game), piles });
}

function* scenesOf(game) {
  for (const position of positionsOf(game)) {
    for (const [screen, size] of Object.entries({ ...UPRIGHT, ...WIDE })) {
      for (const both of [false, true]) {
        const spots = spotsOf(game, position, size, { leftHanded: both, largePrint: both });
        yield { piles: position.piles, size, spots, where: `${screen}, move ${position.count}` };
      }
    }
  }
}

for (const game of games) {
  test(`${game.key}: every pile is on the felt, clear of the others, with its indexes showing`, () => {
    for (const { piles, size, spots, where } of scenesOf(game)) {
      assert.deepEqual(Object.keys(spots).sort(), Object.keys(piles).sort());
      const laid = [];
      for (const [name, spot] of Object.entries(spots)) {
        const { cards, down } = piles[name];
        const boxes = [-1, ...cards.keys()].map((index) => cardBox(spot, index));
        for (const box of boxes) {
          const inside = box.x >= 0 && box.x + box.width <= size[0];
          assert.ok(
            inside && box.y >= 0 && box.y + box.width * TALL <= size[1],
            `${name}, ${where}`,
          );
          const others = laid.filter((other) => other.kind !== "place" || spot.kind !== "place");
          const under = others.find((other) => overlap(box, other) > 0);
          assert.equal(under?.name, undefined, `${name}, ${where}`);
        }
        laid.push(...boxes.map((box) => ({ ...box, name, kind: spot.kind })));
        for (let index = down + 1; spot.kind === "column" && index < cards.length; index += 1) {
          const strip = spot.offsets[index].y - spot.offsets[index - 1].y;
          assert.ok(strip >= INDEX[spot.face].down * spot.width - 0.01, `${name}, ${where}`);
        }
      }
    }
  });
}

test("upright, the piles in use are low, large and on the side of the thumb", () => {
  for (const game of games) {
    for (const size of Object.values(UPRIGHT)) {
      const middles = [false, true].map((leftHanded) => {
        const spots = spotsOf(game, opening(game, 1), size, { leftHanded });
        const near = Object.values(spots).filter(({ kind }) => /stock|waste|cell/.test(kind));
        for (const { y, width } of near) {
          assert.ok(y > size[1] * 0.7, game.key);
          assert.ok(width >= Math.min(spots[1].width, 38), game.key);
        }
        return spots.s ? spots.s.x + spots.s.width / 2 : undefined;
      });
      const [right, left] = middles;
      if (right) assert.ok(right > size[0] / 2 && Math.abs(right + left - size[0]) < 1, game.key);
    }
  }
});

test("on a phone, face-up cards spread to 36 px unless their column reaches its limit", () => {
  const inOneRow = ({ places, tableau }) => !places.length && tableau.length <= 10;
  for (const game of games.filter((each) => inOneRow(planOf(each)))) {
    for (const position of positionsOf(game)) {
      const spots = spotsOf(game, position, UPRIGHT["390x844"]);
      for (const name of game.rules.piles.tableau) {
        const { y, width, offsets } = spots[name];
        const { cards, down } = position.piles[name];
        if (cards.length - down < 2) continue;
        const full = y + offsets.at(-1).y + width * TALL > 686 * 0.75;
        assert.ok(full || offsets.at(-1).y - offsets.at(-2).y >= 36, game.key);
      }
    }
  }
});

test("many columns wrap into rows, so that a phone's cards are no smaller than Spider's", () => {
  for (const size of [UPRIGHT["360x640"], UPRIGHT["390x844"], WIDE["844x390"]]) {
    const widthIn = (game) => spotsOf(game, opening(game, 1), size)[1].width;
    const least = Math.min(widthIn(GAMES.get("spider-2")), 40);
    for (const game of games.filter((each) => planOf(each).tableau.length > 10)) {
      assert.ok(planOf(game).places.length || widthIn(game) >= least, `${game.key} at ${size}`);
    }
  }
});

test("face-down cards can be counted for as long as the indexes leave room", () => {
  const game = GAMES.get("scorpion");
  const { piles } = opening(game, 1);
  const underReview = [348, 302];
  const longer = { ...piles[1], cards: [...piles[1].cards, ...piles[2].cards.slice(-2)] };
  const { offsets, width } = spotsOf(game, { piles: { ...piles, 1: longer } }, underReview)[1];
  assert.ok(offsets[1].y > 0.13 * width);
});

test("small cards get the face that was drawn for them", () => {
  const game = GAMES.get("spider-2");
  const faces = [UPRIGHT["390x844"], WIDE.desktop].map(
    (size) => spotsOf(game, opening(game, 1), size)[1].face,
  );
  assert.deepEqual(faces, ["small", "normal"]);
});
