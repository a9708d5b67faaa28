// The completion in grey after the caret. A textarea cannot show it, so an invisible copy of the text places it.

import { el } from "../ui/element.js";

// Lines before the last so many characters are set aside, and not laid out again at each key.
const LIVE = 600;

export class InlineCompletion {
  #textarea;
  #settled = el("div");
  #settledText = "";
  #live = document.createTextNode("");
  #completion = el("span", { class: "completion" });
  #page = el("div", {}, this.#settled, el("div", {}, this.#live, this.#completion));
  #mirror = el("div", { class: "writing mirror", "aria-hidden": "true" }, this.#page);
  #wanted = "";
  #frame = 0;

  /** @param {HTMLTextAreaElement} textarea */
  constructor(textarea) {
    this.#textarea = textarea;
    textarea.before(this.#mirror);
    textarea.addEventListener("scroll", () => this.show(this.#wanted));
    // The probe is a line high, so it sees a change of text size as well as of width.
    const probe = el("div", { class: "probe" });
    this.#mirror.append(probe);
    new ResizeObserver(() => {
      this.#forget();
      this.show(this.#wanted);
    }).observe(probe);
  }

  /** @param {string} completion empty for none */
  show(completion) {
    this.#wanted = completion;
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const { value, selectionStart, selectionEnd: caret, dir } = this.#textarea;
    // It would cover any text after the caret, and the placeholder.
    const fits = value && selectionStart === caret && (value[caret] ?? "\n") === "\n";
    const completion = fits ? this.#wanted : "";
    if (completion !== this.#completion.textContent) this.#completion.textContent = completion;
    if (!value) this.#forget();
    if (!completion) return;

    if (caret < this.#settledText.length + 1 || !value.startsWith(this.#settledText)) this.#forget();
    this.#mirror.dir = dir;
    this.#settleParagraphs(value, caret);
    this.#live.data = value.slice(this.#settledText.length, caret);
    if (this.#live.length > 2 * LIVE) this.#settleLines(value);
    this.#page.style.translate = `0 ${-this.#textarea.scrollTop}px`;
  }

  /** @param {string} value @param {number} caret */
  #settleParagraphs(value, caret) {
    const from = this.#settledText.length;
    if (caret - from <= 2 * LIVE) return;
    const length = value.slice(from, caret - LIVE).lastIndexOf("\n") + 1;
    if (length) this.#settle(value, from + length);
  }

  /** Within one paragraph, text wraps the same from the start of any line as it does from the top. @param {string} value */
  #settleLines(value) {
    const range = document.createRange();
    const top = (/** @type {number} */ offset) => {
      range.setStart(this.#live, offset);
      range.setEnd(this.#live, offset + 1);
      return range.getBoundingClientRect().top;
    };
    let high = this.#live.length - LIVE;
    const line = top(high) - this.#completion.getBoundingClientRect().height / 2;
    for (let low = 0; low < high; ) {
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
  }
}
