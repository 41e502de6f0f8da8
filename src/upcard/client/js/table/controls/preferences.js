// The settings dialog. Each control is named after its setting.

import { find } from "../../dom.js";
import { changeSettings, onSettingsChange, settings } from "../../settings.js";

export function connectSettings() {
  const form = find("#settings-dialog form", HTMLFormElement);
  const show = () => {
    for (const input of form.querySelectorAll("input")) {
      const value = settings[/** @type {keyof typeof settings} */ (input.name)];
      input.checked = input.type === "checkbox" ? value === true : value === input.value;
    }
  };
  show();
  onSettingsChange(show);
  form.addEventListener("change", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    changeSettings({ [name]: type === "checkbox" ? checked : value });
  });
}
