// The export file: writing it, reading it, and merging it into what this browser keeps.

import { t } from "../i18n/index.js";
import { fromEarlierExport } from "../migrations/exports.js";
import { allSaves, makeCurrent, SAVED } from "../session/saves.js";
import { reloadSettings } from "../settings.js";
import { StorageError } from "../stats/database.js";
import { findGames, ifUnstored, mergeHistory, readHistory } from "../stats/history.js";
import { mergeTries, readTries } from "../stats/tries.js";
import { device, isObject } from "../storage.js";
import { isSound, kindOf, storedRecord } from "./merge.js";

/**
 * @typedef {object} Changes What an import did.
 * @property {number} added Games that are new here.
 * @property {number} updated Games that had got further in the file.
 * @property {number} saved Games in progress that can now be continued here.
 * @property {boolean} settings
 * @property {boolean} any
 * @property {boolean} short Whether some saves or settings found no room.
 */

const FORMAT = "upcard";
const VERSION = 3;
/** Room for 100,000 games of Spider, and below the longest string that a browser can hold. */
export const LIMIT_MB = 400;
const LONGEST_QUOTE = 40;

/** Why a file was not imported, in words for the player. */
export class ImportError extends Error {}

/** A line for each record. */
export async function exportText() {
  const { games, reviews } = await readHistory();
  const records = [
    ...device
      .keys("")
      .sort()
      .map((key) => [key, storedRecord(key)]),
    ...games.map((played) => [`played:${played.id}`, played]),
    ...reviews.map((review) => [`review:${review.id}`, review]),
    ...(await readTries()).map((each) => [`practice:${each.id}`, each]),
  ];
  const lines = records.flatMap(([key, record]) =>
    record ? `${JSON.stringify(key)}: ${JSON.stringify(record)}` : [],
  );
  const head = `"format": "${FORMAT}", "version": ${VERSION}, "exported": "${new Date().toJSON()}"`;
  return `{${head}, "records": {\n${lines.join(",\n")}\n}}\n`;
}

/**
 * Merge an export into storage. After an `ImportError`, nothing has changed.
 * @param {Blob} file
 * @returns {Promise<Changes>}
 */
export async function importFile(file) {
  const records = recordsOf(await parse(file));
  for (const [key, record] of records) if (!isSound(key, record)) damaged(key);
  /** @param {string} start */
  const under = (start) =>
    records.flatMap(([key, record]) => (key.startsWith(start) ? record : []));
  const counts = await mergeHistory(under("played:"), under("review:")).catch((error) => {
    if (!(error instanceof StorageError)) throw error;
    throw new ImportError(t("This browser has no room to store it all."));
  });
  // An old file must not bring back a game that has since been won or lost here.
  const known = await findGames(under(SAVED).map(({ played }) => played.id));
  const over = known.filter(({ ending }) => ending === "won" || ending === "lost");
  const stale = new Set(over.map(({ id }) => SAVED + id));
  const written = new Set();
  let short = false;
  const tried = await mergeTries(under("practice:")).catch((error) => {
    ifUnstored(error);
    short = true;
    return 0;
  });
  for (const [key, incoming] of records) {
    const merge = kindOf(key)?.kind.merge;
    const here = merge && !stale.has(key) ? storedRecord(key) : undefined;
    const merged = here !== undefined && merge?.(here, incoming);
    if (!merged || merged === here) continue;
    if (device.tryWrite(key, merged)) written.add(key);
    else short = true;
  }
  const saved = allSaves().filter(({ played }) => written.has(SAVED + played.id));
  for (const { played } of saved) makeCurrent(played, { unlessTaken: true });
  const settings = written.has("settings");
  if (settings) reloadSettings();
  return { ...counts, saved: saved.length, settings, any: written.size + tried > 0, short };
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
 * @returns {[string, any][]} In today's format.
 */
function recordsOf(content) {
  if (content?.format !== FORMAT) {
    throw new ImportError(t("The file is not an export of games from Upcard."));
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
  return fromEarlierExport(records, version, damaged);
}
