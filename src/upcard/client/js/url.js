// The site may be served under a sub-path, such as /cards. Every address is built here.

const ROOT = globalThis.document?.documentElement.dataset.root ?? "";

/** @param {string} path From the site's own root, such as "/stats". */
export function siteUrl(path) {
  return ROOT + path;
}

/** The path of this page, from the site's own root. */
export function pagePath() {
  return location.pathname.slice(ROOT.length);
}
