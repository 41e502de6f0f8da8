// Deal numbers, exactly as in upcard/rules/shuffle.py. Nothing here may ever change.

const SPAN = 1n << 64n;
const MASK = SPAN - 1n;

/**
 * Fisher-Yates from the last place down, driven by SplitMix64 seeded with the number.
 * @param {string[]} pack
 * @param {number} number
 */
export function shuffle(pack, number) {
  const order = [...pack];
  let state = BigInt(number);
  let place = order.length - 1;
  while (place > 0) {
    state = (state + 0x9e3779b97f4a7c15n) & MASK;
    let bits = ((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n) & MASK;
    bits = ((bits ^ (bits >> 27n)) * 0x94d049bb133111ebn) & MASK;
    bits ^= bits >> 31n;
    const choices = BigInt(place + 1);
    // A draw from the last, partial block of values would favour the low places.
    if (bits < SPAN - (SPAN % choices)) {
      const other = Number(bits % choices);
      [order[place], order[other]] = [order[other], order[place]];
      place -= 1;
    }
  }
  return order;
}

/**
 * The order in which Microsoft's FreeCell deals a number, or FreeCell Pro one from 2^31 on.
 * @param {string[]} pack
 * @param {number} number
 */
export function microsoftShuffle(pack, number) {
  const left = [...pack];
  let state = number % 2 ** 32;
  // Each range of numbers makes its own draws from the state's top 16 bits.
  const [kept, added] = number < 2 ** 32 ? [0x7fff, (number >>> 31) << 15] : [0xffff, 1];
  return pack.map((_, dealt) => {
    state = (214013 * state + 2531011) % 2 ** 32;
    const last = pack.length - dealt - 1;
    const place = (((state >>> 16) & kept) + added) % (last + 1);
    const card = left[place];
    left[place] = left[last];
    return card;
  });
}
