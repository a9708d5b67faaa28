// The suggestion strip: a fixed row of slots, whatever is in them.
// Its text nodes are changed and never replaced: Chromium ends an undo step whenever a node leaves the page.

import { settings } from "../settings.js";
import { el, keepFocus } from "../ui/element.js";

/** @import { Offer } from "./types.js" */

/** @type {Record<string, string>} */
const SPOKEN = { correction: ", entered by space", typed: ", as typed", revert: ", as typed" };

export class Strip {
  /** @type {Offer[]} */
  offers = [];
  /** The slot that the arrow keys have reached. @type {number | null} */
  highlighted = null;

  #handlers;
  /** @type {HTMLButtonElement[]} */
  #slots = [];
  #emoji = new Text();
  #emojiButton;
  #announcement = new Text();
  /** What the finger came down on: the strip may change before it lifts. @type {Offer | null | undefined} */
  #pressed;
  #holdTimer = 0;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} emojiHome
   * @param {{pick: (offer: Offer) => void, hold: (offer: Offer, slot: HTMLElement) => void}} handlers
   */
  constructor(element, emojiHome, handlers) {
    keepFocus(element);
    this.#handlers = handlers;
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", "Suggestions");
    const onclick = () => handlers.pick({ text: this.#emoji.data, kind: "emoji", inline: "" });
    this.#emojiButton = keepFocus(el("button", { class: "emoji-offer", hidden: true, onclick }, this.#emoji));
    emojiHome.append(this.#emojiButton);
    const announcer = el("span", { class: "visually-hidden", "aria-live": "polite" }, this.#announcement);
    settings.watch("suggestions", (count) => {
      this.#slots = Array.from({ length: count }, (_, index) => this.#slot(index));
      element.replaceChildren(...this.#slots, announcer);
      this.show(this.offers, null);
    });
  }

  /** @param {Offer[]} offers @param {string | null} emoji */
  show(offers, emoji) {
    this.offers = offers.slice(0, this.#slots.length);
    for (const [index, slot] of this.#slots.entries()) fill(slot, this.offers[index]);
    if ((emoji ?? "") !== this.#emoji.data) {
      this.#emoji.data = emoji ?? "";
      this.#emojiButton.hidden = !emoji;
    }
    if (this.highlighted !== null) this.#announce();
  }

  /** Name the physical key of each slot, or none. @param {string[]} keys */
  showKeys(keys) {
    for (const [index, slot] of this.#slots.entries()) set(slot, "data-shortcut", keys[index]);
  }

  /** @param {number | null} index */
  highlight(index) {
    if (index === this.highlighted) return;
    this.highlighted = index;
    for (const [each, slot] of this.#slots.entries()) slot.classList.toggle("highlighted", each === index);
    this.#announce();
  }

  #announce() {
    const offer = this.offers[this.highlighted ?? -1];
    this.#announcement.data = offer ? offer.text + (SPOKEN[offer.kind] ?? "") : "";
  }

  /** @param {number} index */
  #slot(index) {
    const slot = el("button", { class: "slot" }, el("span", { dir: "auto" }, new Text()));
    const release = () => clearTimeout(this.#holdTimer);
    const hold = (/** @type {Offer | null | undefined} */ offer) => {
      release();
      this.#pressed = null;
      if (offer) this.#handlers.hold(offer, slot);
    };
    slot.addEventListener("pointerdown", (event) => {
      release();
      this.#pressed = this.offers[index];
      if (event.button !== 0) return;
      this.#holdTimer = window.setTimeout(hold, Math.max(settings.get("longPressMs"), 500), this.#pressed);
    });
    for (const type of ["pointerup", "pointerleave", "pointercancel"]) slot.addEventListener(type, release);
    slot.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      // Android also sends this for a long press, which the timer sees to.
      if (/** @type {PointerEvent} */ (event).pointerType !== "touch") hold(this.offers[index]);
    });
    slot.addEventListener("click", (event) => {
      const offer = event.detail ? this.#pressed : this.offers[index];
      if (offer) this.#handlers.pick(offer);
    });
    return slot;
  }
}

/** @param {HTMLButtonElement} slot @param {Offer | undefined} offer */
function fill(slot, offer) {
  if (slot.dataset.suggestion !== offer?.text) {
    /** @type {Text} */ (slot.firstChild?.firstChild).data = offer?.text ?? "";
    slot.style.setProperty("--ems", String(widthInEms(offer?.text ?? "")));
  }
  set(slot, "data-suggestion", offer?.text);
  set(slot, "data-kind", offer?.kind);
  set(slot, "aria-label", offer && offer.text + (SPOKEN[offer.kind] ?? ""));
}

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/** A canvas measures text without laying out the page. @param {string} text */
function widthInEms(text) {
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (el("canvas").getContext("2d"));
    ruler.font = `16px ${getComputedStyle(document.body).fontFamily}`;
  }
  return Math.max(ruler.measureText(text).width / 16, 1);
}

/** @param {Element} element @param {string} name @param {string | undefined} value */
function set(element, name, value) {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
