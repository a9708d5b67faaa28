// What is drawn over the text: the inline completion and the marks. It also places the list at the caret, and keeps
// the caret in view, since edits by script do not scroll to it.

import { el } from "../ui/element.js";
import { ancestorsOf } from "./ancestors.js";
import { hasFocus } from "./focus.js";

/** @import { Parts } from "./typing.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** While keys come, marks further than this after the caret are not laid out. They are off the screen. */
const REACH = 4000;
const GAP = 4;
const FONT = ["font-family", "font-size", "font-style", "font-weight", "letter-spacing"];

export class Overlay {
  #adapter;
  #field;
  #paint;
  #dock;
  #queue;
  #isGuest;
  #completion = el("span", { class: "completion" });
  #caret = el("span", { class: "caret", dir: "auto" }, this.#completion);
  /** Spare lines are hidden and not removed: Chromium ends an undo step whenever a node leaves the page. */
  #lines = el("div");
  #frame = el("div", { class: "frame", "aria-hidden": "true" }, this.#lines, this.#caret);
  #inline = "";
  #painted = "";
  /** @type {HTMLElement | null} */
  #list = null;
  #revealing = false;
  #version = -1;
  #request = 0;

  /** @param {HTMLElement} layer @param {Parts} parts */
  constructor(layer, { adapter, field, paint, listen, signal, shadow, isDocked, queue, options }) {
    this.#queue = queue;
    this.#isGuest = options.guest;
    this.#dock = () => (isDocked() && hasFocus(adapter.element) ? shadow : undefined);
    this.#adapter = adapter;
    this.#field = field;
    this.#paint = paint;
    layer.prepend(adapter.geometry.element ?? "", this.#frame);

    const redraw = () => this.redraw();
    // Scroll events neither bubble nor leave a shadow root.
    for (let root = adapter.element.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
      listen(root, "scroll", redraw, true);
    }
    listen(window, "scroll", redraw, true);
    listen(window, "resize", redraw);
    if (visualViewport) for (const type of ["resize", "scroll"]) listen(visualViewport, type, redraw);
    // Turning a phone, or raising its keyboard, can leave the caret outside what the element shows.
    const observer = new ResizeObserver(() => (hasFocus(adapter.element) ? this.revealCaret() : redraw()));
    observer.observe(adapter.element);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.#request);
      this.#request = -1;
    });
  }

  /** @param {string} inline the completion, or "" @param {HTMLElement | null} list what to keep at the caret */
  show(inline, list) {
    this.#inline = inline;
    this.#list = list;
    this.redraw();
  }

  hideCompletion() {
    this.show("", this.#list);
  }

  revealCaret() {
    this.#revealing = true;
    this.redraw();
  }

  redraw() {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      this.#draw();
    });
  }

  #draw() {
    const { element, geometry } = this.#adapter;
    const { text, start, end, marks } = this.#field.snapshot;
    // It would cover any text after the caret, and the placeholder.
    const inline = text && start === end && (text[end] ?? "\n") === "\n" ? this.#inline : "";
    if (inline !== this.#painted) this.#paint(this.#completion, inline);
    this.#painted = inline;
    const revealing = this.#revealing;
    const atEnd = end === text.length && this.#adapter.takesEnter;
    if (revealing && atEnd) element.scrollTop = element.scrollHeight;
    // Measuring now would hold up the suggestions that are on their way, and they bring another frame.
    if (atEnd && text && this.#queue.up && !this.#queue.idle) return;
    this.#revealing = false;

    const isTyping = this.#version !== this.#field.version;
    this.#version = this.#field.version;
    // A guest draws above everything, so it must not draw once the user has gone on to the host's menus.
    const isAway = this.#isGuest && !hasFocus(element);
    const shown = isAway ? [] : isTyping ? marks.filter((mark) => mark.end < end + REACH) : marks;
    this.#frame.hidden = !inline && !shown.length;
    const dock = isTyping || revealing ? this.#dock() : undefined;
    if (this.#frame.hidden && !this.#list && !dock && (atEnd || !revealing)) return;

    const follow = () => geometry.follow(end, Math.max(end, shown.at(-1)?.end ?? 0));
    follow();
    if (revealing && this.#scrollToCaret()) follow();
    const box = visibleBox(element);
    const caret = this.#boxAt(end);
    const word = this.#boxAt(start - (/\S*$/.exec(text.slice(Math.max(start - 48, 0), start))?.[0].length ?? 0));
    const underlined = shown.flatMap((mark) =>
      [...geometry.range(mark.start, mark.end).getClientRects()].map((rect) => ({ rect, kind: mark.kind })),
    );
    if (inline) this.#placeCompletion(caret, box);
    if (this.#list) placeList(this.#list, caret, Math.abs(word.top - caret.top) < GAP ? word : caret, box);
    this.#underline(underlined, box);
    place(this.#frame, box);
    dock?.uncover(caret.bottom);
  }

  /** @param {number} offset @returns {Box} */
  #boxAt(offset) {
    const range = this.#adapter.geometry.range(offset, offset);
    const rect = [...range.getClientRects()].at(-1);
    if (rect) return rect;
    // On an empty line there is at most a <br> to measure.
    const { startContainer: node, startOffset } = range;
    const near = node.childNodes[startOffset] ?? node;
    const { left, top, bottom } = (
      near instanceof Element ? near : (near.parentElement ?? this.#adapter.element)
    ).getBoundingClientRect();
    return { left, right: left, top, bottom };
  }

  /** @returns {boolean} whether it moved */
  #scrollToCaret() {
    const { element } = this.#adapter;
    const caret = this.#boxAt(this.#field.end);
    const box = innerBox(element);
    const top = Math.min(caret.top - GAP - box.top, 0) || Math.max(caret.bottom + GAP - box.bottom, 0);
    const left = Math.min(caret.left - box.left, 0) || Math.max(caret.right + 2 * GAP - box.right, 0);
    if (top || left) element.scrollBy({ top, left, behavior: "instant" });
    return Boolean(top || left);
  }

  /** @param {Box} caret @param {Box} box */
  #placeCompletion(caret, box) {
    const { startContainer } = this.#adapter.geometry.range(this.#field.end, this.#field.end);
    const font = getComputedStyle(startContainer.parentElement ?? this.#adapter.element);
    const values = FONT.map((name) => font.getPropertyValue(name));
    for (const [index, name] of FONT.entries()) this.#caret.style.setProperty(name, values[index]);
    place(this.#caret, caret, box);
    this.#caret.style.lineHeight = `${caret.bottom - caret.top}px`;
  }

  /** @param {{rect: Box, kind: string}[]} underlined @param {Box} box */
  #underline(underlined, box) {
    const visible = underlined.filter(({ rect }) => rect.bottom > box.top && rect.top < box.bottom);
    while (this.#lines.children.length < visible.length) this.#lines.append(el("div", { class: "mark" }));
    for (const [index, line] of /** @type {HTMLElement[]} */ ([...this.#lines.children]).entries()) {
      line.hidden = index >= visible.length;
      if (line.hidden) continue;
      line.dataset.kind = visible[index].kind;
      place(line, visible[index].rect, box);
    }
  }
}

/**
 * Under the caret's line and level with the word, or above the line where there is no room.
 * @param {HTMLElement} list @param {Box} caret @param {Box} word @param {Box} box what shows of the field
 */
function placeList(list, caret, word, box) {
  const { offsetWidth: width, offsetHeight: height } = list;
  const { clientWidth } = document.documentElement;
  const screenBottom = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
  const below = caret.bottom + GAP + height <= screenBottom || caret.top - GAP - height < 0;
  const wanted = list.dir === "rtl" ? word.right + 3 * GAP - width : word.left - 3 * GAP;
  const rightmost = Math.min(Math.max(box.right, box.left + width), clientWidth - GAP) - width;
  list.style.left = `${Math.max(Math.min(wanted, rightmost), 0)}px`;
  list.style.top = `${below ? caret.bottom + GAP : caret.top - GAP - height}px`;
  list.classList.toggle("scrolled-away", caret.bottom <= box.top || caret.top >= box.bottom);
}

/** @param {HTMLElement} element @param {Box} box @param {{left: number, top: number}} origin */
function place({ style }, { left, top, right, bottom }, origin = { left: 0, top: 0 }) {
  style.left = `${left - origin.left}px`;
  style.top = `${top - origin.top}px`;
  style.width = `${Math.max(right - left, 0)}px`;
  style.height = `${Math.max(bottom - top, 0)}px`;
}

/** Inside the borders and scroll bars. @param {Element} element @returns {Box} */
function innerBox(element) {
  const outer = element.getBoundingClientRect();
  if (!element.clientWidth) return outer; // an inline element
  const [left, top] = [outer.left + element.clientLeft, outer.top + element.clientTop];
  return { left, top, right: left + element.clientWidth, bottom: top + element.clientHeight };
}

/** What the scrolling boxes around an element leave visible of it. @param {HTMLElement} element @returns {Box} */
function visibleBox(element) {
  let { left, top, right, bottom } = innerBox(element);
  for (const around of ancestorsOf(element).slice(1)) {
    if (around === document.body) break;
    const { overflow, position } = getComputedStyle(around);
    if (overflow !== "visible") {
      const clip = innerBox(around);
      [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
      [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
    }
    if (position === "fixed") break;
  }
  return { left, top, right, bottom };
}
