import type { Coach } from "../coach/index.js";
import type { Page as CoachPage } from "../coach/page.js";
import type { Controller } from "../session/controller.js";
import type { Dealer } from "../session/dealer.js";
import type { Endings } from "../session/ending.js";

/** The parts of the game page, for a mode to use or leave alone. */
export interface Page extends Pick<CoachPage, "pool" | "seat"> {
  play: Controller;
  endings: Endings;
  dealer: Dealer;
  coach: Coach;
}
