import { find } from "../dom.js";
import { migrated } from "../migrations/index.js";
import { showContinue } from "../session/continue.js";

await migrated;
showContinue(find("#continue"), 3);
