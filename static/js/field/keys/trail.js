// The line that follows a swiping finger: it tapers to its tail, and fades as it ages.

import { el } from "../../ui/element.js";

const LIFE_MS = 450;
const HEAD_WIDTH = 8;

export class Trail {
  #canvas = el("canvas", { class: "trail", "aria-hidden": "true" });
  /** @type {{x: number, y: number, time: number}[]} */
  #points = [];
  #drawing = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(this.#canvas);
  }

  /** Starts a new line, unconnected to the last. */
  begin() {
    this.#points = [];
  }

  /** @param {PointerEvent} event */
  extend(event) {
    this.#points.push({ x: event.clientX, y: event.clientY, time: performance.now() });
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const now = performance.now();
    const points = this.#points.filter((point) => now - point.time < LIFE_MS);
    this.#points = points;

    const box = this.#canvas.getBoundingClientRect();
    // Sizing a canvas also clears it.
    this.#canvas.width = box.width * devicePixelRatio;
    this.#canvas.height = box.height * devicePixelRatio;
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(-box.left, -box.top);
    context.strokeStyle = getComputedStyle(this.#canvas).color;
    context.lineCap = "round";
    for (let index = 1; index < points.length; index++) {
      context.lineWidth = HEAD_WIDTH * (1 - (now - points[index].time) / LIFE_MS);
      context.beginPath();
      context.moveTo(points[index - 1].x, points[index - 1].y);
      context.lineTo(points[index].x, points[index].y);
      context.stroke();
    }

    this.#drawing = points.length > 0;
    if (this.#drawing) requestAnimationFrame(() => this.#draw());
  }
}
