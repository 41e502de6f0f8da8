import { openContest } from "../contests/calls.js";
import { onSubmit } from "./forms.js";

onSubmit("#challenge-form", ({ fields, button }) =>
  openContest({
    game: button.value,
    deals: 1,
    winnable: "winnable" in fields,
    duel: "duel" in fields,
  }),
);
