// The export file: writing it, reading it, and merging it into what this browser keeps.

import { t } from "../i18n/index.js";
import { changeSettings } from "../settings.js";
import { device, isObject } from "../storage.js";
import { parseKey } from "./merge.js";
import { saveFromSlot, withPeaksOption } from "./migration.js";
import { allSaves, makeCurrent } from "./saves.js";

/** @import { Stored } from "../storage.js" */

/**
 * @typedef {object} Changes What an import did.
 * @property {number} added Results that are new here.
 * @property {number} updated Results of games that had got further in the file.
 * @property {number} saved Games in progress that can now be continued here.
 * @property {boolean} settings
 * @property {boolean} any
 */

const FORMAT = "upcard";
const VERSION = 2;
/** Browsers store some 5 MB for a site, so the fullest export fits even as UTF-16. */
export const LIMIT_MB = 20;
const LONGEST_QUOTE = 40;

/** Why a file was not imported, in words for the player. */
export class ImportError extends Error {}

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
 * Merge an export into storage: all of it or, with an `ImportError`, none.
 * @param {Blob} file
 * @returns {Promise<Changes>}
 */
export async function importFile(file) {
  /** @type {Map<string, Stored>} */
  const writes = new Map();
  const counts = { added: 0, updated: 0, saved: 0 };
  for (const [key, incoming] of recordsOf(await parse(file))) {
    const known = parseKey(key);
    if (!known || !isObject(incoming) || !known.kind.isSound(incoming, known.name)) damaged(key);
    const here = storedRecord(key);
    const merged = known.kind.merge(here, withoutVersion(incoming));
    if (!merged || merged === here) continue;
    writes.set(key, merged);
    if (key.startsWith("result:")) counts[here ? "updated" : "added"] += 1;
    if (key.startsWith("save:")) counts.saved += 1;
  }
  if (!device.writeAll(writes))
    throw new ImportError(t("This browser has no room to store it all."));
  for (const save of allSaves()) {
    if (writes.has(`save:${save.id}`)) makeCurrent(save, { unlessTaken: true });
  }
  if (writes.has("settings")) changeSettings({});
  return { ...counts, settings: writes.has("settings"), any: writes.size > 0 };
}

/**
 * @param {string} key
 * @returns {never}
 */
function damaged(key) {
  const record = key.length > LONGEST_QUOTE ? `${key.slice(0, LONGEST_QUOTE)}…` : key;
  throw new ImportError(
    t("The file is damaged: its record “{record}” makes no sense.", { record }),
  );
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
  if (file.size > LIMIT_MB * 1e6) {
    throw new ImportError(t("The file is larger than {size} MB.", { size: LIMIT_MB }));
  }
  const text = await readText(file);
  if (!text.trim()) throw new ImportError(t("The file is empty."));
  try {
    return JSON.parse(text);
  } catch {
    throw new ImportError(t("The file is not JSON, or is cut short."));
  }
}

/**
 * Unlike `Blob.text`, this follows a byte order mark, so it reads what an editor saved as UTF-16.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new ImportError(t("The file could not be read.")));
    reader.readAsText(file);
  });
}

/**
 * @param {any} content
 * @returns {[string, unknown][]} In today's format.
 */
function recordsOf(content) {
  if (content?.format !== FORMAT) {
    throw new ImportError(t("The file is not an export from Upcard’s statistics page."));
  }
  const { version, records } = content;
  if (!Number.isInteger(version) || version < 1) {
    throw new ImportError(t("The file is damaged: it has no valid version."));
  }
  if (version > VERSION) {
    throw new ImportError(
      t("The file is from a newer Upcard: it has version {version}, and this site reads {ours}.", {
        version,
        ours: VERSION,
      }),
    );
  }
  if (!isObject(records)) throw new ImportError(t("The file is damaged: it has no records."));
  if (version === VERSION) return Object.entries(records);
  return Object.entries({ ...records, ...withPeaksOption(records) }).map(fromVersion1);
}

/**
 * @param {[string, unknown]} entry
 * @returns {[string, unknown]}
 */
function fromVersion1([key, record]) {
  const game = /^(?:game|link):(.*)/.exec(key)?.[1];
  if (game === undefined) return [key, record];
  const save = (isObject(record) && saveFromSlot(record, game, false)) || damaged(key);
  return parseKey("save:")?.kind.isSound(save, save.id) ? [`save:${save.id}`, save] : damaged(key);
}
