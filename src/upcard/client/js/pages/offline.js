// The page that stands in without a connection offers only the games that are stored.

for (const link of document.querySelectorAll("a.tile-link")) {
  const tile = link.closest("li");
  const addresses = [...(tile?.querySelectorAll("a") ?? [])].map(({ href }) => href);
  const copies = addresses.map((address) => caches.match(address, { ignoreVary: true }));
  Promise.all(copies).then((found) => tile?.toggleAttribute("hidden", !found.some(Boolean)));
}
