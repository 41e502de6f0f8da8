/** What a release consists of. `offline.py` defines this above the worker's own code. */
declare const SITE: {
  /** Changes whenever a page, a static file or the worker does. */
  version: string;
  /** The one language that the pages and files are in. */
  language: string;
  /** The path under which this release's static files lie. */
  root: string;
  files: string[];
  /** Those that are no game's. */
  pages: string[];
  /** The games that are stored before they have been opened. */
  firstGames: string[];
  /** The games that have a pool. */
  pools: string[];
  /** Each game's name, by every name that opens it. */
  games: Record<string, string>;
};
