// Following a stream of server-sent events, and the server's clock by them.

import { ApiError, call } from "../api.js";
import { siteUrl } from "../url.js";

const RETRY_MS = { first: 1000, most: 8000 };
/** The server sends something every 15 s, so a line that is silent for this long is dead. */
const SILENCE_MS = 35_000;

let ahead = 0;

/** The device's own date is never read. */
export function serverNow() {
  return performance.now() + ahead;
}

/**
 * @param {number} now As the server has just told it.
 * @param {boolean} afresh Whether the device may have slept since it last did.
 */
export function setClock(now, afresh = true) {
  // An answer can only be late, so the one that puts the server furthest ahead is the truest.
  ahead = Math.max(afresh ? -Infinity : ahead, now - performance.now());
}

/**
 * Hear each change for as long as the page is in view, whatever happens to the connection.
 * @param {string} path Of what is followed, in the API.
 * @param {string} query
 * @param {(answer: any) => void} onAnswer
 * @param {(error: ApiError) => void} onGone It no longer exists, or is no longer this player's.
 */
export function follow(path, query, onAnswer, onGone) {
  /** @type {EventSource | undefined} */
  let source;
  let [timer, wait] = [0, RETRY_MS.first];
  const following = new AbortController();

  function connect() {
    hangUp();
    if (document.hidden) return;
    let first = true;
    source = new EventSource(siteUrl(`${path}/events${query}`));
    source.onerror = recover;
    source.onmessage = ({ data }) => {
      const answer = JSON.parse(data);
      setClock(answer.now, first);
      [first, wait] = [false, RETRY_MS.first];
      after(SILENCE_MS, connect);
      onAnswer(answer);
    };
    after(SILENCE_MS, connect);
  }

  /** A stream does not say why it failed, and a plain request does. */
  async function recover() {
    hangUp();
    // Not all at once, when a server comes back.
    after(wait * (0.5 + Math.random() / 2), connect);
    wait = Math.min(2 * wait, RETRY_MS.most);
    try {
      const answer = await call("GET", path + query);
      // So news still comes, slowly, to one who is past the limit on streams.
      if (!source && "now" in answer) {
        setClock(answer.now);
        onAnswer(answer);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.final) return;
      following.abort();
      hangUp();
      onGone(error);
    }
  }

  function hangUp() {
    clearTimeout(timer);
    source?.close();
    source = undefined;
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  function after(ms, act) {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  }

  const { signal } = following;
  // A browser has six connections to a site, so a tab that is out of sight gives its own back.
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  connect();
}
