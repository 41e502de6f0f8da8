import "../session/migration.js";
import { find } from "../dom.js";
import { showContinue } from "../session/continue.js";

showContinue(find("#continue"), 3);
