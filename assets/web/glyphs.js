// Draws characters in the browser's fonts, for scripts that the program's own fonts lack.

const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(256, 128).getContext('2d', {willReadFrequently: true}));

/**
 * @param {number} codePoint
 * @param {number} height In pixels.
 * @returns {Uint8ClampedArray} The coverage of each pixel, row by row.
 */
export function drawGlyph(codePoint, height) {
  const character = String.fromCodePoint(codePoint);
  context.reset();
  context.font = `${height * 0.82}px sans-serif`;
  context.fillText(character, 0, height * 0.8);
  const width = Math.max(1, Math.ceil(context.measureText(character).width));
  return context.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3);
}
