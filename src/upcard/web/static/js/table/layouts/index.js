import { freecell } from "./freecell.js";
import { klondike } from "./klondike.js";
import { pyramid } from "./pyramid.js";
import { spider } from "./spider.js";
import { tripeaks } from "./tripeaks.js";

/** @import { Layout } from "../geometry.js" */

/** @type {Record<string, Layout>} */
export const LAYOUTS = {
  tripeaks,
  "spider-1": spider,
  "spider-2": spider,
  "spider-4": spider,
  "klondike-1": klondike(1),
  "klondike-3": klondike(3),
  freecell,
  pyramid,
};
