// Moves the first two releases' records to where they now belong. Each is removed only once its
// new form is stored, so a migration that is cut short goes on at the next visit.

import { findSave, isNewer, writeSave } from "../session/saves.js";
import { reloadSettings } from "../settings.js";
import { StorageError } from "../stats/database.js";
import { mergeHistory } from "../stats/history.js";
import { device, root, tab } from "../storage.js";
import { fromResult, fromSave } from "./results.js";
import { moveSlots } from "./slots.js";

/** So much of the origin's room is worth more than a copy left for another site. */
const ROOM_WANTED = 1_000_000;

/** @param {boolean} inherits Whether to take a copy of what is under the root's keys. */
export async function migrate(inherits) {
  const shared = root.device;
  if (inherits) {
    copy(shared, device);
    copy(root.tab, tab);
  }
  const results = new Map(
    [device, ...(inherits ? [shared] : [])].flatMap((store) =>
      store.keys("result:").map((key) => [key.slice("result:".length), store.read(key)]),
    ),
  );
  moveSlots((id) => Boolean(results.get(id)?.won));
  const saves = device.keys("save:").map((key) => {
    const old = device.read(key);
    return { key, save: old && fromSave(old, results.get(old.id)) };
  });
  const accounts = new Map(
    saves.flatMap(({ save }) => (save ? [[save.played.id, save.played]] : [])),
  );
  const converted = [...results.values()].flatMap((result) => fromResult(result) ?? []);
  try {
    await mergeHistory(
      converted.map(({ played }) => accounts.get(played.id) ?? played),
      converted.flatMap(({ review }) => review ?? []),
    );
    const crowded = inherits && shared.trouble(ROOM_WANTED);
    for (const store of crowded ? [device, shared] : [device]) {
      for (const id of results.keys()) store.remove(`result:${id}`);
    }
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
  }
  for (const { key, save } of saves) {
    const known = findSave(save?.played.id);
    if (!save || (known && !isNewer(save, known)) || writeSave(save)) device.remove(key);
  }
  reloadSettings();
}

/**
 * @param {typeof device} from
 * @param {typeof device} to
 */
function copy(from, to) {
  for (const key of from.keys("")) {
    const record = !key.startsWith("result:") && from.read(key);
    if (record && !to.read(key)) to.write(key, record);
  }
}
