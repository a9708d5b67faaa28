// Draws a suggestion as a picture. A closed shadow root is not enough to keep text from a page, which can still
// search it with `window.find`, measure it, or give it a font that reports each letter.

import { shadowLeaks } from "../field/shadow.js";
import { el, rewrite } from "../ui/element.js";

/** A word in the list takes one of these widths, in ems, so that measuring it says next to nothing. */
const WORD_EMS = [3, 6, 10];
/** The inline completion is cut off at the edge of its field anyway. */
const COMPLETION_EMS = 24;
const LINE_EMS = 1.25;

/** Drawing an image from another origin taints a canvas, so that no page can read its pixels. */
const TAINTING_IMAGE = "icons/icon-192.png";

/** @returns {Promise<import("../field/types.js").Paint>} */
export async function canvasPainter() {
  const taint = shadowLeaks() ? el("img", { src: chrome.runtime.getURL(TAINTING_IMAGE) }) : undefined;
  await taint?.decode();
  return (element, text) => {
    const isAnnouncement = element.role === "status";
    if (taint && isAnnouncement) return void (text && /** @type {any} */ (document).ariaNotify?.(text));
    const canvas = element.querySelector("canvas") ?? element.appendChild(el("canvas", { width: 0, height: 0 }));
    // Chromium neither lays out nor searches what a canvas contains, and screen readers read it.
    if (!taint) rewrite(canvas, text);
    // By then the element has the styles that go with this text.
    if (!isAnnouncement) queueMicrotask(() => draw(canvas, text, element, taint));
  };
}

/** @param {HTMLCanvasElement} canvas @param {string} text @param {Element} element @param {HTMLImageElement} [taint] */
function draw(canvas, text, element, taint) {
  const style = getComputedStyle(element);
  const em = Number.parseFloat(style.fontSize) || 0;
  const family = /(system-ui|sans-serif|serif|monospace)$/.exec(style.fontFamily)?.[0] ?? "sans-serif";
  const font = `${style.fontStyle} ${style.fontWeight} ${em}px ${family}`;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.font = font;
  const { width: needed, fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText(text);
  const isInline = element.classList.contains("completion");
  const ems = isInline ? COMPLETION_EMS : (WORD_EMS.find((each) => needed <= each * em) ?? Math.max(...WORD_EMS));
  const [width, height] = [Math.round(em * ems), Math.round(em * LINE_EMS)];
  const baseline = (height + ascent - descent) / 2;

  // Setting its size also clears it, and resets the context.
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px`, verticalAlign: `${baseline - height}px` });
  if (taint) context.drawImage(taint, 0, 0, 1, 1);
  context.clearRect(0, 0, 1, 1);
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { font, fillStyle: style.color, textAlign: isInline ? "start" : "center" });
  context.fillText(text, isInline ? (style.direction === "rtl" ? width : 0) : width / 2, baseline, width);
}
