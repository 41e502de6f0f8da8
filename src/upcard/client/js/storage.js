// What the browser keeps. Storage may be full, blocked or hold garbage, and play goes on.

import { siteUrl } from "./url.js";

const FORMAT_VERSION = 1;
/** Sites under different sub-paths share their origin's storage, so each names its own part. */
export const SITE_NAME = `upcard${siteUrl("")}`;
/** Its key says whether this device syncs, as `on`, or has been told that it no longer does. */
export const SYNC = "sync";
/** About what a save takes. */
const PROBE_LENGTH = 2000;

/** @typedef {Record<string, any>} Stored */

/** @param {unknown} value Whether it can be a count, a duration or a moment. */
export function isCount(value) {
  return Number.isSafeInteger(value) && Number(value) >= 0;
}

/** @param {unknown} value An id goes into keys and addresses as it is. */
export function isId(value) {
  return typeof value === "string" && /^[\w-]{1,64}$/.test(value);
}

/**
 * @param {unknown} value
 * @returns {value is Stored}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

class Store {
  /** What storage would not take, kept for as long as the page lives. */
  #overflow = /** @type {Map<string, string>} */ (new Map());
  /** @type {((key: string) => void) | undefined} Hears of what this page stores. */
  onWrite;
  #open;
  #prefix;

  /**
   * @param {() => Storage} open Even naming a blocked storage throws, so it is named late.
   * @param {string} site
   */
  constructor(open, site) {
    this.#open = open;
    this.#prefix = `${site}:`;
  }

  /**
   * @param {string} key
   * @returns {Stored | null} Null for anything but an object in the current format.
   */
  read(key) {
    try {
      const text = this.#overflow.get(key) ?? this.#open().getItem(this.#prefix + key);
      const value = JSON.parse(text ?? "null");
      return value?.version === FORMAT_VERSION ? value : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {object} value
   * @returns {boolean} Whether it will outlive the page.
   */
  write(key, value) {
    const stored = this.tryWrite(key, value);
    if (!stored) this.#overflow.set(key, textOf(value));
    return stored;
  }

  /**
   * Unlike `write`, this forgets what storage will not take.
   * @param {string} key
   * @param {object} value
   */
  tryWrite(key, value) {
    try {
      this.#open().setItem(this.#prefix + key, textOf(value));
      this.#overflow.delete(key);
      this.onWrite?.(key);
      return true;
    } catch {
      return false;
    }
  }

  /** @returns {"blocked" | "full" | null} Why so many more characters would not be kept. */
  trouble(length = PROBE_LENGTH) {
    try {
      this.#open().setItem(`${this.#prefix}probe`, " ".repeat(length));
      this.#open().removeItem(`${this.#prefix}probe`);
      return null;
    } catch (error) {
      return /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#overflow.delete(key);
    try {
      this.#open().removeItem(this.#prefix + key);
    } catch {
      // Blocked storage holds nothing to remove.
    }
  }

  /** @param {string} start */
  keys(start) {
    const keys = new Set(this.#overflow.keys());
    try {
      for (const key of Object.keys(this.#open())) {
        if (key.startsWith(this.#prefix)) keys.add(key.slice(this.#prefix.length));
      }
    } catch {
      // Blocked storage holds nothing to list.
    }
    return [...keys].filter((key) => key.startsWith(start));
  }
}

/** @param {object} value */
function textOf(value) {
  return JSON.stringify({ ...value, version: FORMAT_VERSION });
}

/** Shared by every tab, and kept between visits. */
export const device = new Store(() => localStorage, SITE_NAME);
/** This tab's own. */
export const tab = new Store(() => sessionStorage, SITE_NAME);
/** The same for a site at the origin's root. Earlier releases used these wherever they were. */
export const root = {
  device: siteUrl("") ? new Store(() => localStorage, "upcard") : device,
  tab: siteUrl("") ? new Store(() => sessionStorage, "upcard") : tab,
};

/**
 * Hear of what other tabs store, and of all that this page missed while Back had it put away.
 * @param {string} start Of the keys that matter.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onOtherTabs(start, listener, signal) {
  /** @param {StorageEvent} event */
  const hear = ({ key }) => (key === null || key.startsWith(`${SITE_NAME}:${start}`)) && listener();
  addEventListener("storage", hear, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && listener(), { signal });
}

/** The cookie outlives storage that Safari has erased. */
export function maySync() {
  return Boolean(device.read(SYNC)) || document.cookie.includes("upcard_sync=on");
}

/** A name that no other tab or device will pick. `randomUUID` is missing on plain HTTP. */
export function uniqueId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}
