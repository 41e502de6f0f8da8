// Text for people. Every message is one whole sentence or label, written here as a literal so that
// the catalogues can be extracted from the source.

export const LANGUAGE = globalThis.document?.documentElement.lang || "en";

/** @typedef {Record<string, string | number>} Values */

const numbers = new Intl.NumberFormat(LANGUAGE);

/**
 * @param {string} text With placeholders such as `{name}`.
 * @param {Values} [values]
 */
export function t(text, values = {}) {
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/**
 * A message whose form depends on `{count}`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function tn(one, many, count, values = {}) {
  return t(count === 1 ? one : many, { count, ...values });
}

/** @param {number} number */
export function formatNumber(number) {
  return numbers.format(number);
}

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction" | "unit"} [type]
 */
export function formatList(items, type = "conjunction") {
  return new Intl.ListFormat(LANGUAGE, { type }).format(items);
}
