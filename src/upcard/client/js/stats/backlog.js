// The finished games that wait for a review, each with the moment from which to ask for it.

import { device } from "../storage.js";

/** Its key, and the event that tells of a game that has joined it. */
export const BACKLOG = "backlog";
/** The statistics page finds any that are dropped. */
const MOST = 100;

/** @returns {Record<string, number>} By the played game's id. */
export function backlog() {
  return device.read(BACKLOG)?.due ?? {};
}

/**
 * @param {string} id
 * @param {number | null} moment Null takes it off the list.
 */
export function setDue(id, moment) {
  const others = Object.entries(backlog()).filter(([each]) => each !== id);
  const due = (moment === null ? others : [...others, [id, moment]]).slice(-MOST);
  if (due.length) device.write(BACKLOG, { due: Object.fromEntries(due) });
  else device.remove(BACKLOG);
}

/** The latest first. */
export function dueNow() {
  return Object.entries(backlog())
    .flatMap(([id, moment]) => (moment <= Date.now() ? id : []))
    .reverse();
}
