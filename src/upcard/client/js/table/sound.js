// Quiet sounds, synthesised on the spot.

/** Steps of the major pentatonic scale, in semitones: any run up it sounds pleasant. */
const SCALE = [0, 2, 4, 7, 9];
const BASE_HERTZ = 262;
const HIGHEST_STEP = 14;

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {number} step A note of the scale, from middle C.
 * @param {{after?: number, seconds?: number, volume?: number}} [shape]
 */
function pluck(step, { after = 0, seconds = 0.16, volume = 0.07 } = {}) {
  audio ??= new AudioContext();
  audio.resume();
  const semitones = 12 * Math.floor(step / SCALE.length) + (SCALE.at(step % SCALE.length) ?? 0);
  const frequency = BASE_HERTZ * 2 ** (semitones / 12);
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const fade = new GainNode(audio, { gain: 0 });
  const start = audio.currentTime + after;
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.006);
  fade.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** @param {number[]} steps */
function flourish(steps) {
  for (const [order, step] of steps.entries()) pluck(step, { after: order * 0.09, seconds: 0.5 });
}

export const sounds = {
  /** @param {number} streak Each card of a streak sounds a note higher. */
  move: (streak) => pluck(Math.min(streak, HIGHEST_STEP), { seconds: streak ? 0.3 : 0.09 }),
  refusal: () => pluck(-5, { volume: 0.1 }),
  feat: () => flourish([5, 7, 8, 10]),
  win: () => flourish([0, 2, 3, 5, 7, 8, 10, 12]),
};
