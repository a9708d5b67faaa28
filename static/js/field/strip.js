// The suggestions: a fixed row of slots, in a strip or in a list at the caret.
// Its text nodes are changed and never replaced: Chromium ends an undo step whenever a node leaves the page.

import { el, keepFocus } from "../ui/element.js";
import { t } from "../ui/labels.js";
import { isVirtualPointer } from "../ui/pointer.js";
import { shadowLeaks } from "./shadow.js";

/** @import { Offer } from "./types.js" */
/** @import { Parts } from "./typing.js" */
/** @typedef {Offer & {rank: number}} Shown with its place among Python's offers */

/** @type {Record<string, (word: string) => string>} */
const SPOKEN = {
  correction: (word) => t("{word}, entered by space", { word }),
  typed: (word) => t("{word}, as typed", { word }),
  revert: (word) => t("{word}, as typed", { word }),
};
const FEWEST_SLOTS = 2;
/** The share of a slot's width that its word may fill. */
const FILL = 0.88;
const SHORTEST_HOLD_MS = 500;
/** The list is read out in a pause, so that it does not talk over the keys. */
const PAUSE_MS = 700;

export class Strip {
  /** @type {Shown[]} */
  offers = [];
  /** The slot that the arrow keys have reached. @type {number | null} */
  highlighted = null;

  #parts;
  #element;
  #handlers;
  /** @type {Offer[]} */
  #all = [];
  /** @type {HTMLButtonElement[]} */
  #slots = [];
  /** How many ems of the smallest readable letters fit in the strip. */
  #room = Number.POSITIVE_INFINITY;
  #emoji = new Text();
  #emojiButton;
  #announcer = el("div", { class: "announcer", role: "status" });
  /** What the finger came down on: the strip may change before it lifts. @type {Offer | null | undefined} */
  #pressed;
  #holdTimer = 0;
  #pauseTimer = 0;

  /**
   * @param {Parts} parts
   * @param {{strip: HTMLElement, layer: HTMLElement, emoji?: HTMLElement}} places
   * @param {{pick: (offer: Offer) => void, hold: (offer: Offer, slot: HTMLElement) => void}} handlers
   */
  constructor(parts, { strip, layer, emoji }, handlers) {
    const { settings, signal, options } = parts;
    this.#parts = parts;
    this.#element = keepFocus(strip);
    this.#handlers = handlers;
    strip.classList.add("strip");
    strip.setAttribute("role", options.guest ? "listbox" : "group");
    strip.setAttribute("aria-label", t("Suggestions"));
    layer.append(this.#announcer);
    const onclick = () => handlers.pick({ text: this.#emoji.data, kind: "emoji", inline: "" });
    this.#emojiButton = keepFocus(el("button", { class: "emoji-offer", hidden: true, onclick }, this.#emoji));
    emoji?.append(this.#emojiButton);

    const stopWatching = settings.watch("suggestions", (count) => {
      this.#slots = Array.from({ length: count }, (_, index) => this.#slot(index));
      strip.replaceChildren(...this.#slots);
      this.show(this.#all, null);
    });
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(strip);
    signal.addEventListener("abort", () => {
      stopWatching();
      observer.disconnect();
      clearTimeout(this.#pauseTimer);
    });
  }

  /** @param {Offer[]} offers @param {string | null} emoji */
  show(offers, emoji) {
    this.#all = offers;
    this.#fill();
    if ((emoji ?? "") !== this.#emoji.data) {
      this.#emoji.data = emoji ?? "";
      this.#emojiButton.hidden = !emoji;
    }
    if (this.highlighted !== null) this.#announceHighlight();
  }

  /** Where the style sheet sets `--least-size`, words do not shrink below it: fewer are shown. */
  measure() {
    const least = Number.parseFloat(getComputedStyle(this.#element).getPropertyValue("--least-size"));
    const room = (this.#element.clientWidth * FILL) / least || Number.POSITIVE_INFINITY;
    if (room === this.#room) return;
    this.#room = room;
    this.#fill();
  }

  /** Name the physical key of each slot, or none. @param {string[]} keys */
  showKeys(keys) {
    for (const [index, slot] of this.#slots.entries()) set(slot, "data-shortcut", keys[index]);
  }

  /** @param {number | null} index */
  highlight(index) {
    if (index === this.highlighted) return;
    this.highlighted = index;
    for (const [each, slot] of this.#slots.entries()) {
      slot.classList.toggle("highlighted", each === index);
      if (slot.role === "option") slot.ariaSelected = String(each === index);
    }
    this.#announceHighlight();
  }

  /** Has a screen reader say the whole list, unless something else happens first. @param {boolean} wanted */
  announceSoon(wanted) {
    clearTimeout(this.#pauseTimer);
    const announce = () => this.#say(`${t("Suggestions")}: ${this.offers.map(spoken).join(", ")}`);
    if (wanted && this.highlighted === null) this.#pauseTimer = window.setTimeout(announce, PAUSE_MS);
  }

  #announceHighlight() {
    const offer = this.offers[this.highlighted ?? -1];
    this.#say(offer ? spoken(offer) : "");
  }

  /** @param {string} text */
  #say(text) {
    this.#parts.paint(this.#announcer, text);
  }

  #fill() {
    const offers = this.#all.slice(0, this.#slots.length).map((offer, rank) => ({ ...offer, rank }));
    let count = this.#slots.length;
    while (count > FEWEST_SLOTS && offers.some((offer) => widthInEms(offer) * count > this.#room)) {
      // A pending correction, and the word as typed, are the last to go.
      const lastPlain = offers.findLastIndex(({ kind }) => !SPOKEN[kind]);
      if (offers.length === count) offers.splice(lastPlain, 1);
      count--;
    }
    const before = this.offers;
    this.offers = offers;
    // Where the page can get into the shadow root, no attribute may hold a word.
    const isExposed = this.#parts.options.guarded && shadowLeaks();
    for (const [index, slot] of this.#slots.entries()) {
      const offer = offers[index];
      if (before[index]?.text !== offer?.text || slot.dataset.kind !== offer?.kind) {
        this.#parts.paint(/** @type {HTMLElement} */ (slot.firstChild), offer?.text ?? "");
        slot.style.setProperty("--ems", String(offer && !isExposed ? widthInEms(offer) : 1));
        set(slot, "data-suggestion", isExposed ? offer && "" : offer?.text);
        set(slot, "data-kind", offer?.kind);
        set(slot, "aria-label", offer && !isExposed ? spoken(offer) : undefined);
      }
      set(slot, "hidden", index < count ? undefined : "");
    }
  }

  /** @param {number} index */
  #slot(index) {
    const { settings, options } = this.#parts;
    const asGuest = options.guest && { role: "option", "aria-selected": "false", tabindex: -1 };
    const slot = el("button", { class: "slot", ...asGuest }, el("span", { dir: "auto" }));
    let isPressed = false;
    let byFinger = false;
    /** @type {Event | undefined} */
    let ownClick;
    const isSynthetic = (/** @type {Event} */ event) => options.guarded && !event.isTrusted && event !== ownClick;
    const release = () => clearTimeout(this.#holdTimer);
    const hold = (/** @type {Offer | null | undefined} */ offer) => {
      release();
      this.#pressed = null;
      if (offer) this.#handlers.hold(offer, slot);
    };
    slot.addEventListener("pointerdown", (event) => {
      release();
      this.#pressed = this.offers[index];
      isPressed = true;
      const isReal = event.button === 0 && !isVirtualPointer(event);
      byFinger = isReal && event.pointerType === "touch";
      if (!isReal || options.guest) return;
      this.#holdTimer = window.setTimeout(hold, Math.max(settings.get("longPressMs"), SHORTEST_HOLD_MS), this.#pressed);
    });
    for (const type of ["pointerup", "pointerleave", "pointercancel"]) slot.addEventListener(type, release);
    // iOS sends no click after a slow press, so a finger's click is made here, and the browser's is called off.
    slot.addEventListener("touchend", (event) => {
      if (!byFinger || !event.cancelable || isSynthetic(event)) return;
      event.preventDefault();
      const [{ clientX: x, clientY: y }] = event.changedTouches;
      const { left, top, right, bottom } = slot.getBoundingClientRect();
      if (x < left || x > right || y < top || y > bottom) return;
      ownClick = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
      slot.dispatchEvent(ownClick);
      ownClick = undefined;
    });
    slot.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      // Android also sends this for a long press, which the timer sees to.
      if (/** @type {PointerEvent} */ (event).pointerType !== "touch") hold(this.offers[index]);
    });
    slot.addEventListener("click", (event) => {
      // A screen reader's click may have no press before it.
      const offer = event.detail && isPressed ? this.#pressed : this.offers[index];
      isPressed = false;
      if (offer && !isSynthetic(event)) this.#handlers.pick(offer);
    });
    return slot;
  }
}

/** @param {Offer} offer */
function spoken({ text, kind }) {
  return SPOKEN[kind]?.(text) ?? text;
}

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/** A canvas measures text without laying out the page. @param {Offer} offer */
function widthInEms({ text, kind }) {
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));
    ruler.font = "16px system-ui, sans-serif";
  }
  const quoted = kind === "typed" || kind === "revert";
  return Math.max(ruler.measureText(quoted ? `“${text}”` : text).width / 16, 1);
}

/** @param {Element} element @param {string} name @param {string | undefined} value */
function set(element, name, value) {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
