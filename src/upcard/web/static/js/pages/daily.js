// The daily page: the countdown, and the forms for the player's name, recovery code and data.

import { ApiError, call } from "../api.js";
import { element, find } from "../dom.js";
import { capitalised } from "../format.js";
import { device } from "../storage.js";
import { countDown } from "./countdown.js";
import "./waiting.js";

countDown(find("#countdown"));

onSubmit("#name-form", async () => {
  const field = find("#name", HTMLInputElement);
  field.value = (await call("PUT", "/api/me", { name: field.value })).name;
  showDataActions();
  return ["Saved."];
});

onSubmit("#code-form", async () => {
  const { code } = await call("POST", "/api/me/recovery-code");
  showDataActions();
  return [element("code", {}, code), "Write it down and keep it secret. It is shown only now."];
});

onSubmit("#recover-form", async () => {
  const code = find("#code", HTMLInputElement).value;
  const question = find("#confirm-recover", HTMLDialogElement);
  if (!("needless" in question.dataset || (await confirmed(question)))) return [];
  await call("POST", "/api/me/recover", { code });
  return startAfresh();
});

onSubmit("#delete-form", async () => {
  if (!(await confirmed(find("#confirm-delete", HTMLDialogElement)))) return [];
  await call("DELETE", "/api/me");
  return startAfresh();
});

/**
 * Run an action when a form is sent, and show what it returns, or the server's refusal.
 * @param {string} selector
 * @param {() => Promise<(Node | string)[]>} action
 */
function onSubmit(selector, action) {
  const note = find(`${selector} .note`);
  let busy = false;
  find(`${selector} button`, HTMLButtonElement).disabled = false;
  find(selector).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    note.replaceChildren();
    note.classList.remove("refused");
    try {
      note.append(...(await action()));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      note.classList.add("refused");
      note.append(capitalised(error.message));
    } finally {
      busy = false;
    }
  });
}

/**
 * @param {HTMLDialogElement} question
 * @returns {Promise<boolean>}
 */
function confirmed(question) {
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => {
    question.addEventListener("close", () => resolve(question.returnValue === "yes"), {
      once: true,
    });
  });
}

function showDataActions() {
  find("#data-actions").hidden = false;
}

/** The dailies saved on this device are the last player's, and could never be sent. */
function startAfresh() {
  for (const key of device.keys("daily:")) device.remove(key);
  location.reload();
  return [];
}
