// Calls to the site's own API.

import { LANGUAGE, t } from "./i18n/index.js";
import { siteUrl } from "./url.js";

const TIMEOUT_MS = 15_000;
/** The statuses with which Upcard says that a request will never succeed. */
const FINAL = [404, 413, 422];

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server was out of reach.
   * @param {string} message A sentence, fit to show to the player.
   * @param {Record<string, any>} [body]
   */
  constructor(status, message, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }

  /** Whether the same call may well succeed soon. */
  get passing() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }

  /** Whether Upcard itself has refused for good. A proxy's error page has no `detail`. */
  get final() {
    return FINAL.includes(this.status) && typeof this.body.detail === "string";
  }
}

/**
 * Send a request, and return the response once it is known to be a success. The time limit ends
 * with the headers, so a stream may take as long as it needs.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal | number} [limit] A signal, or milliseconds, in place of the usual limit.
 * @throws {ApiError}
 */
export function request(method, path, body, limit) {
  if (limit instanceof AbortSignal) return send(method, path, body, limit);
  return withTimeout((signal) => send(method, path, body, signal), limit);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {number} [milliseconds] In place of the usual limit.
 * @returns {Promise<any>} The answer's JSON.
 * @throws {ApiError}
 */
export function call(method, path, body, milliseconds) {
  return withTimeout(async (signal) => {
    const response = await send(method, path, body, signal);
    return response.status === 204 ? null : response.json().catch(outOfReach);
  }, milliseconds);
}

/**
 * @template Answer
 * @param {(signal: AbortSignal) => Promise<Answer>} work
 */
function withTimeout(work, milliseconds = TIMEOUT_MS) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), milliseconds);
  return work(limit.signal).finally(() => clearTimeout(timer));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 */
async function send(method, path, body, signal) {
  const isJson = body && !(body instanceof Blob);
  const response = await fetch(siteUrl(path), {
    method,
    headers: isJson ? { "Content-Type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
    signal,
  }).catch(outOfReach);
  if (response.ok) return response;
  const answer = (await response.json().catch(() => null)) ?? {};
  throw new ApiError(response.status, reasonFor(response.status, answer.detail), answer);
}

/**
 * For a refusal that the caller has no words of its own for.
 * @param {number} status
 * @param {unknown} detail The server's, which is English and may lack a capital and a full stop.
 */
function reasonFor(status, detail) {
  if (typeof detail !== "string") return t("The server is out of reach.");
  if (LANGUAGE !== "en") {
    if (status === 429) return t("Too many requests. Try again in a minute.");
    return status >= 500 ? t("The server is out of reach.") : t("The server refused that.");
  }
  return detail.replace(/^./, (first) => first.toUpperCase()).replace(/[^.!?]$/, "$&.");
}

/** @returns {never} */
export function outOfReach() {
  throw new ApiError(0, t("The server is out of reach."));
}
