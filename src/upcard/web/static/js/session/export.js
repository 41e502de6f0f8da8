// The export file: writing it, reading it, and merging it into what this browser keeps.

import { changeSettings } from "../settings.js";
import { device, tab } from "../storage.js";
import { isWorthResuming, parseKey } from "./merge.js";

/** @import { Stored } from "../storage.js" */

/**
 * @typedef {object} Changes What an import did.
 * @property {number} added Results that are new here.
 * @property {number} updated Results of games that had got further in the file.
 * @property {number} resumed Games in progress that are now on the table.
 * @property {number} passedOver Games in progress whose table has another in progress here.
 * @property {boolean} settings
 * @property {boolean} any
 */

const FORMAT = "upcard";
const VERSION = 1;
/** Browsers store some 5 MB for a site, so the fullest export fits even as UTF-16. */
export const LIMIT_MB = 20;
const LONGEST_QUOTE = 40;

/** Why a file was not imported, in words for the player. */
export class Refusal extends Error {}

export function exportText() {
  const records = device
    .keys("")
    .sort()
    .map((key) => [key, storedRecord(key)])
    .filter(([, record]) => record);
  const file = { format: FORMAT, version: VERSION, exported: new Date().toISOString() };
  return `${JSON.stringify({ ...file, records: Object.fromEntries(records) }, null, 2)}\n`;
}

/**
 * Merge an export into storage: all of it or, with a `Refusal`, none.
 * @param {Blob} file
 * @returns {Promise<Changes>}
 */
export async function importFile(file) {
  const records = recordsOf(await parse(file));
  /** @type {Map<string, Stored>} */
  const writes = new Map();
  const counts = { added: 0, updated: 0, resumed: 0, passedOver: 0 };
  for (const [key, incoming] of records) {
    const known = parseKey(key);
    if (!known || !isObject(incoming) || !known.kind.isSound(incoming, known.name)) {
      const quoted = key.length > LONGEST_QUOTE ? `${key.slice(0, LONGEST_QUOTE)}…` : key;
      throw new Refusal(`The file is damaged: its record “${quoted}” makes no sense.`);
    }
    const here = storedRecord(key);
    const merged = known.kind.merge(here, withoutVersion(incoming), known.name);
    if (merged && merged !== here) {
      writes.set(key, merged);
      if (key.startsWith("result:")) counts[here ? "updated" : "added"] += 1;
      if (isSave(key)) counts.resumed += 1;
    } else if (isSave(key) && here?.id !== incoming.id) {
      counts.passedOver += Number(isWorthResuming(incoming, known.name));
    }
  }
  if (!device.writeAll(writes)) throw new Refusal("This browser has no room to store it all.");
  // This tab's own save of a game would be opened ahead of the imported one.
  for (const key of tab.keys("").filter(isSave)) if (writes.has(key)) tab.remove(key);
  if (writes.has("settings")) changeSettings({});
  return { ...counts, settings: writes.has("settings"), any: writes.size > 0 };
}

/** @param {string} key */
function isSave(key) {
  return /^(game|link):/.test(key);
}

/**
 * @param {string} key
 * @returns {Stored | null} Null unless the record travels and is sound.
 */
function storedRecord(key) {
  const [known, stored] = [parseKey(key), device.read(key)];
  const record = stored && withoutVersion(stored);
  return record && known?.kind.isSound(record, known.name) ? record : null;
}

/**
 * The file's version stands for those of its records.
 * @param {Stored} record
 */
function withoutVersion({ version: _, ...fields }) {
  return fields;
}

/** @param {Blob} file */
async function parse(file) {
  if (file.size > LIMIT_MB * 1e6) throw new Refusal(`The file is larger than ${LIMIT_MB} MB.`);
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) throw new Refusal("The file could not be read.");
  const text = decode(new Uint8Array(buffer)).trim();
  if (!text) throw new Refusal("The file is empty.");
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("The file is not JSON, or is cut short.");
  }
}

/**
 * An editor may have saved it as UTF-16, which shows in a byte order mark or, since JSON begins
 * in ASCII, in a zero byte. The decoder drops the mark.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const [first, second] = bytes;
  const bigEndian = first === 0xfe || first === 0;
  const littleEndian = first === 0xff || second === 0;
  return new TextDecoder(bigEndian ? "utf-16be" : littleEndian ? "utf-16le" : "utf-8").decode(
    bytes,
  );
}

/**
 * @param {any} content
 * @returns {[string, unknown][]}
 */
function recordsOf(content) {
  if (content?.format !== FORMAT) {
    throw new Refusal("The file is not an export from Upcard’s statistics page.");
  }
  const { version, records } = content;
  if (Number.isInteger(version) && version > VERSION) {
    throw new Refusal(
      `The file is from a newer Upcard: it has version ${version}, and this site reads ${VERSION}.`,
    );
  }
  if (version !== VERSION) throw new Refusal("The file is damaged: it has no valid version.");
  if (!isObject(records)) throw new Refusal("The file is damaged: it has no records.");
  return Object.entries(records);
}

/**
 * @param {unknown} value
 * @returns {value is Stored}
 */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
