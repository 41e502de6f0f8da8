// The screenshot that a draft was read from, shown beside the table. It lasts as long as the page.

import { find } from "../dom.js";

/** @import { Box } from "./draft.js" */

/** Around a doubtful card, in its widths. */
const SURROUND = 0.05;
const LONGEST_SIDE = 2400;

export class Picture {
  #whole = find("#picture canvas", HTMLCanvasElement);
  #detail = find("#doubt canvas", HTMLCanvasElement);
  /** @type {{image: ImageBitmap, box: Box} | null} */
  #shown = null;

  /**
   * @param {Blob} file
   * @param {Box} box The part that holds the cards.
   */
  async show(file, box) {
    this.#shown = { image: await createImageBitmap(file), box };
    find("#picture").hidden = false;
    this.point();
  }

  hide() {
    this.#shown = null;
    find("#picture").hidden = true;
  }

  /** @param {Box} [card] The one to frame, and to show enlarged. */
  point(card) {
    this.#detail.hidden = !(this.#shown && card);
    if (!this.#shown) return;
    const { image, box } = this.#shown;
    const pen = draw(this.#whole, image, box);
    if (!card) return;
    const [left, top, wide, tall] = card;
    const across = wide * SURROUND;
    const down = (across * image.width) / image.height;
    draw(this.#detail, image, [left - across, top - down, wide + 2 * across, tall + 2 * down]);
    pen.strokeStyle = "#f0b400";
    pen.lineWidth = wide * image.width * 2 * SURROUND;
    const [x, y] = [(left - box[0]) * image.width, (top - box[1]) * image.height];
    pen.strokeRect(x, y, wide * image.width, tall * image.height);
  }

  /** @returns {string | undefined} Small enough to hand to the next page. */
  asText() {
    if (!this.#shown) return;
    const copy = document.createElement("canvas");
    const { image } = this.#shown;
    draw(
      copy,
      image,
      [0, 0, 1, 1],
      LONGEST_SIDE / Math.max(LONGEST_SIDE, image.width, image.height),
    );
    return copy.toDataURL("image/jpeg", 0.92).split(",")[1];
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} image
 * @param {Box} box
 */
function draw(canvas, image, [left, top, wide, tall], scale = 1) {
  const [width, height] = [image.width * scale, image.height * scale];
  [canvas.width, canvas.height] = [wide * width, tall * height];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(image, -left * width, -top * height, width, height);
  return pen;
}
