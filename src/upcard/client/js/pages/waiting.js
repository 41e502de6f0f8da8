// A page that the server made before a waiting win reached it is loaded again once it has.

import "../session/migration.js";
import { allAttempts, onAttemptsChange } from "../session/attempts.js";

const waiting = allAttempts()
  .filter(({ state }) => state === "waiting")
  .map(({ id }) => id);

onAttemptsChange(() => {
  const counted = allAttempts().some(
    ({ id, state }) => state === "answered" && waiting.includes(id),
  );
  // A form that is being sent loads the page itself, when it is done.
  if (counted && !document.querySelector("form[aria-busy]")) location.reload();
});
