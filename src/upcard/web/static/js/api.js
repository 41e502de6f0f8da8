// Calls to the site's own API.

const TIMEOUT_MS = 15_000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server was out of reach.
   * @param {string} message Fit to show to the player.
   * @param {Record<string, any>} [body]
   */
  constructor(status, message, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }

  /** Whether the same call may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Send a request, and return the response once it is known to be a success.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @throws {ApiError}
 */
export async function request(method, path, body) {
  const response = await fetch(path, {
    method,
    headers: body ? { "Content-Type": "application/json" } : {},
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(outOfReach);
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  const detail = typeof answer?.detail === "string" ? answer.detail : "The server did not answer.";
  throw new ApiError(response.status, detail, answer ?? {});
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} The answer's JSON.
 * @throws {ApiError}
 */
export async function call(method, path, body) {
  const response = await request(method, path, body);
  return response.status === 204 ? null : response.json().catch(outOfReach);
}

/** @returns {never} */
function outOfReach() {
  throw new ApiError(0, "The server is out of reach.");
}
