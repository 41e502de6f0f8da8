// The service worker: keeps a release on the device, for when the server is out of reach. Of the
// games it keeps the first few, and each that has been opened here.
//
// Each release has a cache of its own, and a pointer names the last one to be stored in full.
// A new worker never calls skipWaiting(). It takes over once every tab has closed, and only then
// deletes older caches, so an open tab can always import more of its own release. Meanwhile the
// old worker follows the pointer, and so already serves the new release.
// Each language is a release of its own, so choosing another is an upgrade like any other.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Empty, unless the site is served under a sub-path. */
const BASE = new URL(worker.registration.scope).pathname.slice(0, -1);
/** Sites under different sub-paths share their origin's caches, and each deletes only its own. */
const RELEASE_PREFIX = `upcard${BASE && `:${BASE}:`}-release-`;
const OWN_CACHE = RELEASE_PREFIX + SITE.version;
const POINTER_CACHE = "upcard-pointer";
const POINTER = `${BASE}/current-release`;
/** The pointer's cache outlives releases, so it also lists the games that have been opened. */
const OPENED = `${BASE}/opened/`;
const POOLS = SITE.pools.map((game) => `${BASE}/api/pools/${game}`);
const PUZZLES = `${BASE}/api/puzzles/`;
/** How long a poor connection may keep the player from a copy that is already here. */
const PATIENCE_MS = 2500;

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));

worker.addEventListener("activate", (event) => {
  event.waitUntil(deleteOldReleases().then(() => worker.clients.claim()));
});

// A game's page says so, since it may have loaded before there was a worker.
worker.addEventListener("message", (event) => {
  if (Object.hasOwn(SITE.games, event.data)) event.waitUntil(storeOpened(event.data));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method === "POST" && pathname === `${BASE}/solve`) {
    event.respondWith(handOver(request, pathname));
  }
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith(`${BASE}/static/`)) event.respondWith(staticFile(request, pathname));
  else if (POOLS.includes(pathname)) event.respondWith(pool(event, pathname));
  else if (pathname.startsWith(PUZZLES)) event.respondWith(puzzles(event, pathname));
  else if (request.mode === "navigate" && !pathname.startsWith(`${BASE}/api/`)) {
    event.respondWith(page(event, pathname));
  }
});

/**
 * A picture that another app has shared waits here for the page, which deletes it.
 * @param {Request} request
 * @param {string} path
 */
async function handOver(request, path) {
  const picture = (await request.formData()).get("picture");
  await (await caches.open("upcard-shared")).put(path, new Response(picture));
  return Response.redirect(`${path}#shared`, 303);
}

/** Any failure leaves the pointer as it was, and the browser tries again on a later visit. */
async function storeRelease() {
  const cache = await caches.open(OWN_CACHE);
  const pointers = await caches.open(POINTER_CACHE);
  const marks = (await pointers.keys()).map(({ url }) => new URL(url).pathname);
  const opened = Object.keys(SITE.games).filter((game) => marks.includes(OPENED + game));
  await cache.addAll(SITE.files.map((name) => SITE.root + name));
  await Promise.all([
    ...SITE.pages.map((page) => storePage(cache, BASE + page)),
    ...[...new Set([...SITE.firstGames, ...opened])].map((game) => storeGame(cache, game)),
  ]);
  await pointers.put(POINTER, new Response(OWN_CACHE));
}

/** @param {string} game */
async function storeOpened(game) {
  await (await caches.open(POINTER_CACHE)).put(OPENED + game, new Response());
  const cache = await caches.open(await currentCacheName());
  if (!(await cache.match(`${BASE}/${game}`, { ignoreVary: true }))) await storeGame(cache, game);
}

/**
 * @param {Cache} cache
 * @param {string} game
 */
async function storeGame(cache, game) {
  if (SITE.pools.includes(game)) await cache.add(`${BASE}/api/pools/${game}`);
  await storePage(cache, `${BASE}/${game}`);
}

/**
 * A cache takes only a page whose files it holds.
 * @param {Cache} cache
 * @param {string} path
 */
async function storePage(cache, path) {
  const response = await fetch(path, { headers: { "accept-language": SITE.language } });
  const [, script] = /<script src="([^"]+)"/.exec(await response.clone().text()) ?? [];
  if (!response.ok || !script || !(await cache.match(script, { ignoreVary: true }))) {
    throw new Error(`${path} is missing, or belongs to another release or language`);
  }
  await cache.put(path, response);
}

async function currentCacheName() {
  const pointer = await caches.match(POINTER, { cacheName: POINTER_CACHE });
  return pointer ? pointer.text() : OWN_CACHE;
}

async function deleteOldReleases() {
  if (worker.registration.installing) return; // Its cache is being filled; it will tidy up later.
  const current = await currentCacheName();
  for (const name of await caches.keys()) {
    if (name.startsWith(RELEASE_PREFIX) && name !== current) await caches.delete(name);
  }
}

/**
 * A stored copy, from the named cache or else from any. Broken storage counts as empty.
 * @param {string} path
 * @param {Promise<string>} [cacheName]
 */
async function stored(path, cacheName) {
  try {
    return await caches.match(path, { cacheName: await cacheName, ignoreVary: true });
  } catch {
    return undefined;
  }
}

/**
 * A static file's path names its release, so whichever cache holds it has the right one.
 * @param {Request} request
 * @param {string} path
 */
async function staticFile(request, path) {
  return (await stored(path)) ?? fetch(request);
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function page(event, path) {
  const fresh = fetch(event.request);
  event.waitUntil(fresh.then(refreshPools).catch(() => {}));
  const copy = await stored(storedPath(path), currentCacheName());
  // Someone who has just chosen a language would rather wait than see the old one.
  if (copy && !new URL(event.request.url).searchParams.has("lang")) return freshOr(copy, fresh);
  const response = await fresh.catch(() => null);
  if (response && !(await isProxyError(response))) return response;
  const offline = copy ?? (await stored(`${BASE}/offline`, currentCacheName()));
  return offline ?? response ?? Response.error();
}

/**
 * Upcard's own error pages say more than the offline page, and are known by the files they load.
 * @param {Response} response
 */
async function isProxyError(response) {
  return response.status >= 502 && !(await response.clone().text()).includes(`${BASE}/static/`);
}

/**
 * Every deal of a game, under any of its names, opens with the game's one page.
 * @param {string} path
 */
function storedPath(path) {
  const name = /^\/([^/]+)(\/\d+)?\/?$/.exec(path.slice(BASE.length).toLowerCase())?.[1] ?? "";
  return Object.hasOwn(SITE.games, name) ? `${BASE}/${SITE.games[name]}` : path;
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function pool(event, path) {
  const fresh = fetch(event.request);
  event.waitUntil(fresh.then((response) => keep(path, response.clone())).catch(() => {}));
  const copy = await stored(path, currentCacheName());
  return copy ? freshOr(copy, fresh) : fresh;
}

/**
 * A set of puzzles is kept only once it has been asked for. Its language is in its query.
 * @param {FetchEvent} event
 * @param {string} path
 */
function puzzles(event, path) {
  return pool(event, path + new URL(event.request.url).search);
}

/**
 * The server's answer, unless it is slow, busy or failing.
 * @param {Response} copy
 * @param {Promise<Response>} fresh
 * @returns {Promise<Response>}
 */
function freshOr(copy, fresh) {
  return Promise.race([
    fresh.then((response) => (response.status < 429 ? response : copy)).catch(() => copy),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy)),
  ]);
}

/**
 * A pool names today's daily, so each is fetched again on the first visit of a UTC day.
 * @param {Response} latest any answer that the server has just given
 */
async function refreshPools(latest) {
  for (const path of POOLS) {
    const copy = await stored(path, currentCacheName());
    if (copy && dayOf(copy) !== dayOf(latest)) await keep(path, await fetch(path));
  }
}

/** @param {Response | undefined} response */
function dayOf(response) {
  return response?.headers.get("date")?.slice(0, "Thu, 01 Jan 2026".length);
}

/**
 * @param {string} path
 * @param {Response} response
 */
async function keep(path, response) {
  if (response.ok) await (await caches.open(await currentCacheName())).put(path, response);
}
