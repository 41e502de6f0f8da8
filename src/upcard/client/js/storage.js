// What the browser keeps. Storage may be full, blocked or hold garbage, and play goes on.

const FORMAT_VERSION = 1;
const PREFIX = "upcard:";
/** About what a save and its result take. */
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
  #open;

  /** @param {() => Storage} open Even naming a blocked storage throws, so it is named late. */
  constructor(open) {
    this.#open = open;
  }

  /**
   * @param {string} key
   * @returns {Stored | null} Null for anything but an object in the current format.
   */
  read(key) {
    try {
      const text = this.#overflow.get(key) ?? this.#open().getItem(PREFIX + key);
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
    const text = JSON.stringify({ ...value, version: FORMAT_VERSION });
    try {
      this.#open().setItem(PREFIX + key, text);
      this.#overflow.delete(key);
      return true;
    } catch {
      this.#overflow.set(key, text);
      return false;
    }
  }

  /**
   * Store every value, or leave storage as it was.
   * @param {Map<string, object>} values By key.
   * @returns {boolean} Whether storage took them.
   */
  writeAll(values) {
    /** @type {[string, string | null][]} */
    const replaced = [];
    try {
      for (const [key, value] of values) {
        const before = this.#open().getItem(PREFIX + key);
        this.#open().setItem(PREFIX + key, JSON.stringify({ ...value, version: FORMAT_VERSION }));
        replaced.push([PREFIX + key, before]);
      }
      return true;
    } catch {
      // Going backwards passes only through states that have fitted before.
      for (const [name, before] of replaced.reverse()) {
        if (before === null) this.#open().removeItem(name);
        else this.#open().setItem(name, before);
      }
      return false;
    }
  }

  /** @returns {"blocked" | "full" | null} Why one more game would not be kept. */
  trouble() {
    try {
      this.#open().setItem(`${PREFIX}probe`, " ".repeat(PROBE_LENGTH));
      this.#open().removeItem(`${PREFIX}probe`);
      return null;
    } catch (error) {
      return /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#overflow.delete(key);
    try {
      this.#open().removeItem(PREFIX + key);
    } catch {
      // Blocked storage holds nothing to remove.
    }
  }

  /** @param {string} start */
  keys(start) {
    const keys = new Set(this.#overflow.keys());
    try {
      for (const key of Object.keys(this.#open())) {
        if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
      }
    } catch {
      // Blocked storage holds nothing to list.
    }
    return [...keys].filter((key) => key.startsWith(start));
  }
}

/** Shared by every tab, and kept between visits. */
export const device = new Store(() => localStorage);
/** This tab's own. */
export const tab = new Store(() => sessionStorage);

/**
 * Hear of what other tabs store, and of all that this page missed while Back had it put away.
 * @param {string} start Of the keys that matter.
 * @param {() => void} listener
 */
export function onOtherTabs(start, listener) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX + start)) listener();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

/** A name that no other tab or device will pick. `randomUUID` is missing on plain HTTP. */
export function uniqueId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}
