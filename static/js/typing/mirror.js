// An invisible copy of the text, to learn where the caret is on the screen, which a textarea does not tell.
// That places the inline completion, and keeps the caret in view: edits by script do not scroll to it.

import { el } from "../ui/element.js";

// Lines before the last so many characters are set aside, and not laid out again at each key.
const LIVE = 600;

export class Mirror {
  #textarea;
  #settled = el("div");
  #settledText = "";
  #live = document.createTextNode("");
  #shown = document.createTextNode("");
  #caret = el("span", { class: "caret", dir: "auto" }, el("span", { class: "completion" }, this.#shown));
  #restOfWord = document.createTextNode("");
  #page = el("div", {}, this.#settled, el("div", {}, this.#live, this.#caret, this.#restOfWord));
  /** One line high, so that it sees a change of text size as well as of width. */
  #probe = el("div", { class: "probe" });
  #root = el("div", { class: "writing mirror", "aria-hidden": "true" }, this.#page, this.#probe);
  #completion = "";
  #revealing = false;
  #frame = 0;

  /** @param {HTMLTextAreaElement} textarea */
  constructor(textarea) {
    this.#textarea = textarea;
    textarea.before(this.#root);
    textarea.addEventListener("scroll", () => this.#followScroll());
    new ResizeObserver(() => {
      this.#forget();
      this.#drawSoon();
    }).observe(this.#probe);
  }

  /** @param {string} completion empty for none */
  complete(completion) {
    if (!completion && !this.#completion) return;
    this.#completion = completion;
    this.#drawSoon();
  }

  revealCaret() {
    this.#revealing = true;
    this.#drawSoon();
  }

  #drawSoon() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const area = this.#textarea;
    const { value, selectionStart, selectionEnd: caret } = area;
    // It would cover any text after the caret, and the placeholder.
    const fits = value && selectionStart === caret && (value[caret] ?? "\n") === "\n";
    const completion = fits ? this.#completion : "";
    if (completion !== this.#shown.data) this.#shown.data = completion;
    if (!value) this.#forget();

    const inMidText = this.#revealing && caret < value.length;
    if (completion || inMidText) this.#copy(value, caret);
    if (inMidText) this.#scrollToCaret();
    else if (this.#revealing) area.scrollTop = area.scrollHeight;
    this.#revealing = false;
    this.#followScroll();
  }

  #followScroll() {
    this.#page.style.translate = `0 ${-this.#textarea.scrollTop}px`;
  }

  #scrollToCaret() {
    const area = this.#textarea;
    const top = this.#page.offsetTop + this.#caret.getBoundingClientRect().top - this.#page.getBoundingClientRect().top;
    const bottom = top + this.#probe.offsetHeight;
    area.scrollTop = Math.min(Math.max(area.scrollTop, bottom - area.clientHeight), top);
  }

  /** @param {string} value @param {number} caret */
  #copy(value, caret) {
    // A change can pull a word up to the line before it, so that line must be live too.
    const near = caret < this.#settledText.length + LIVE / 4;
    if (near || !value.startsWith(this.#settledText)) this.#forget();
    if (this.#root.dir !== this.#textarea.dir) this.#root.dir = this.#textarea.dir;
    const from = this.#settledText.length;
    const paragraphs = caret - from > 2 * LIVE ? value.slice(from, caret - LIVE).lastIndexOf("\n") + 1 : 0;
    if (paragraphs) this.#settle(value, from + paragraphs);
    this.#live.data = value.slice(this.#settledText.length, caret);
    this.#restOfWord.data = value.slice(caret, caret + LIVE).split(/\s/, 1)[0];
    if (this.#live.length > 2 * LIVE) this.#settleLines(value);
  }

  /** A paragraph wraps the same from the start of any of its lines as it does from the top. @param {string} value */
  #settleLines(value) {
    const range = document.createRange();
    const top = (/** @type {number} */ offset) => {
      range.setStart(this.#live, offset);
      range.setEnd(this.#live, offset + 1);
      return range.getBoundingClientRect().top;
    };
    let high = this.#live.length - LIVE;
    const line = top(high) - this.#probe.offsetHeight / 2;
    for (let low = Math.max(high - LIVE, 0); low < high; ) {
      const middle = (low + high) >> 1;
      if (top(middle) < line) low = middle + 1;
      else high = middle;
    }
    this.#settle(value, this.#settledText.length + high);
    this.#live.deleteData(0, high);
  }

  /** @param {string} value @param {number} end */
  #settle(value, end) {
    this.#settled.append(el("div", { text: value.slice(this.#settledText.length, end) }));
    this.#settledText = value.slice(0, end);
  }

  #forget() {
    if (this.#settledText) this.#settled.replaceChildren();
    this.#settledText = "";
    this.#live.data = "";
    this.#restOfWord.data = "";
  }
}
