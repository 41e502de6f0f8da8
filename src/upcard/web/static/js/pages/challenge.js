import { openContest } from "../contests/calls.js";
import { onSubmit } from "./forms.js";

onSubmit("#challenge-form", ({ fields, button, note }) => {
  const winnable = "winnable" in fields && "checkable" in button.dataset;
  return openContest({ game: button.value, deals: 1, winnable }, note);
});
