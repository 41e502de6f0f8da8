// Evaluated in a page: the text that overflows, and (for the pseudo-language) that is unmarked.
({ within, unmarked }) => {
  const NAMES = /Upcard|UTC|Esc|https?:\S+|docs\/\S+|\S+\.json/g;
  const ATTRIBUTES = ["aria-label", "aria-valuetext", "title", "alt", "placeholder"];
  const found = new Set();

  function read(text, element) {
    if (!unmarked || element.closest("[hreflang], kbd, code, noscript, [translate=no]")) return;
    if (/[A-Za-z]{2}/.test(text.replace(NAMES, ""))) found.add(`unmarked: ${text.trim()}`);
  }

  /** Whether text leaves its own box, or any box around it that neither scrolls nor ellipsizes. */
  function overflows(node) {
    const range = document.createRange();
    range.selectNode(node);
    const { left, right, width } = range.getBoundingClientRect();
    if (!width || node.parentElement.closest(".visually-hidden, .skip, .effect, svg")) return false;
    for (let box = node.parentElement; box; box = box.parentElement) {
      const { display, overflowX, textOverflow, position, clipPath } = getComputedStyle(box);
      const scrolls = overflowX === "auto" && !box.matches("dialog");
      if (scrolls || textOverflow === "ellipsis" || clipPath !== "none") return false;
      if (display === "inline" || display === "contents") continue;
      const edges = box.getBoundingClientRect();
      if (left < edges.left - 2 || right > edges.right + 2) return true;
      if (position === "absolute" || position === "fixed") break;
    }
    return left < -1 || right > document.documentElement.clientWidth + 1;
  }

  const root = document.querySelector(within);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim()) continue;
    read(node.data, node.parentElement);
    if (node.parentElement.checkVisibility() && overflows(node)) {
      found.add(`overflows: ${node.data.trim()}`);
    }
  }
  for (const element of root.querySelectorAll("*")) {
    for (const name of ATTRIBUTES) read(element.getAttribute(name) ?? "", element);
  }
  for (const box of document.querySelectorAll("html, dialog[open]")) {
    if (box.scrollWidth > box.clientWidth) found.add(`scrolls sideways: ${box.id || "the page"}`);
  }
  return [...found];
};
