// Reading a review as it comes: JSON Lines of progress, and then one with the review.

import { ApiError } from "../../api.js";
import { t } from "../../i18n/index.js";

/** @typedef {{progress: number, waiting?: boolean, chances?: number[]}} Progress */

/**
 * @param {Response} response
 * @param {(progress: Progress) => void} [report]
 * @returns {Promise<any>} The review.
 * @throws {ApiError}
 */
export async function readReview(response, report) {
  const body = /** @type {ReadableStream} */ (response.body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () =>
    reader.read().then(
      ({ value }) => value,
      () => undefined,
    );
  let rest = "";
  for (let text = await read(); text !== undefined; text = await read()) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.review) return event.review;
      if (event.detail) throw new ApiError(500, t("The review failed."));
      report?.(event);
    }
  }
  throw new ApiError(0, t("The review was cut off."));
}
