// Draws a plane of keys, and the pop-ups over them.

import { languageTag } from "../../engine/site.js";
import { el, icon, rewrite } from "../../ui/element.js";
import { ICONS } from "../../ui/icons.js";
import { t } from "../../ui/labels.js";

/** @import { Model } from "../../engine/types.js" */
/** @import { Key, Plane, Point } from "./planes.js" */

/** @type {Record<string, string>} */
const LABELS = {
  space: "Space",
  backspace: "Backspace",
  shift: "Shift",
  enter: "New line",
  emoji: "Emoji",
  letters: "letters",
  digits: "digits and punctuation",
  symbols: "more symbols",
};

/** How many rows below its key a finger may stray before a long press offers nothing. */
const CANCEL_ROWS = 1.8;
/** How far from the top of its key, and how many keys past the last extra, a finger is still choosing. */
const NEAR_ROWS = 1.25;
const OVERSHOOT_KEYS = 1;

/** @param {Key} key */
const isCharacter = (key) => key.kind === "letter" || key.kind === "character";

/** A combining mark is shown on a dotted circle, as other keyboards do. @param {string} text */
const legible = (text) => (/^\p{M}/u.test(text) ? `◌${text}` : text);

export class KeysView {
  #surface = el("div", { class: "plane" });
  #popup = el("div", { class: "key-popup", "aria-hidden": "true", hidden: true });
  /** @type {Map<Key, HTMLElement>} */
  #buttons = new Map();
  /** @type {Plane} */
  plane = { name: "letters", columns: 1, rows: 1, keys: [] };
  #capitals = false;
  /** Null until a new plane has shown shift. @type {boolean | null} */
  #locked = null;
  #language = "en";

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(this.#surface);
  }

  /** @param {Plane} plane @param {Model} model */
  draw(plane, { language }) {
    this.plane = plane;
    this.#locked = null;
    this.#language = languageTag(language);
    this.#surface.style.setProperty("--columns", String(plane.columns));
    this.#surface.style.setProperty("--rows", String(plane.rows));
    const inReadingOrder = plane.keys.toSorted((a, b) => a.y - b.y || a.x - b.x);
    this.#buttons = new Map(inReadingOrder.map((key) => [key, this.#button(key)]));
    this.#surface.replaceChildren(...this.#buttons.values(), this.#popup);
  }

  /** @param {Key} key */
  #button(key) {
    const face = this.#face(key);
    const button = el(
      "button",
      {
        class: `key ${key.kind}`,
        tabindex: -1,
        lang: key.kind === "letter" && this.#language,
        "data-key": key.id,
        "data-hint": key.hint,
        "aria-label":
          key.kind === "plane"
            ? `${face} ${t(LABELS[key.id] ?? "accented letters")}`
            : LABELS[key.id] && t(LABELS[key.id]),
      },
      face,
    );
    return position(button, key);
  }

  /** @param {Key} key */
  #face(key) {
    if (isCharacter(key)) return this.#cased(key.id);
    if (key.kind === "space") return "";
    return key.face ? legible(key.face) : icon(key.kind === "emoji" ? "smile" : key.kind);
  }

  /** @param {string} text */
  #cased(text) {
    const capital = text.toUpperCase();
    // The capital of ß is two letters, which would not fit a key.
    return legible(this.#capitals && capital.length === text.length ? capital : text);
  }

  /** @param {boolean} capitals @param {boolean} locked */
  showShift(capitals, locked) {
    if (capitals === this.#capitals && locked === this.#locked) return;
    this.#capitals = capitals;
    this.#locked = locked;
    for (const [key, button] of this.#buttons) {
      if (isCharacter(key)) rewrite(button, this.#cased(key.id));
      // Or the hint in its corner would be read out as part of its name.
      if (key.hint) button.ariaLabel = this.#cased(key.id);
      if (key.kind !== "shift") continue;
      button.ariaPressed = String(capitals);
      button.ariaLabel = t(locked ? "Caps lock" : LABELS.shift);
      button.querySelector("path")?.setAttribute("d", locked ? ICONS.capsLock : ICONS.shift);
    }
  }

  /** The key that an element draws. @param {EventTarget | null} element */
  keyOf(element) {
    return [...this.#buttons].find(([, button]) => button === element)?.[0];
  }

  /** Measures once, and returns a converter to key units: a swipe has hundreds of points. */
  measure() {
    const box = this.#surface.getBoundingClientRect();
    const width = box.width / this.plane.columns;
    const height = box.height / this.plane.rows;
    /** @param {PointerEvent} event @returns {Point} */
    return (event) => [(event.clientX - box.left) / width, (event.clientY - box.top) / height];
  }

  /**
   * Shows a key as pressed, with its character above the finger.
   * @param {Key} key
   * @returns {() => void} a function that shows it released
   */
  press(key) {
    const button = this.#buttons.get(key);
    if (isCharacter(key)) {
      rewrite(position(this.#popup, key), this.#cased(key.id));
      this.#popup.hidden = false;
    }
    button?.classList.add("pressed");
    return () => {
      button?.classList.remove("pressed");
      if (isCharacter(key)) this.#popup.hidden = true;
    };
  }

  /**
   * Offers a key's extras in a row above it: the first over the key, the rest fanning out.
   * @param {Key} key
   */
  offerExtras(key) {
    const width = Math.min(1, this.plane.columns / (key.extras.length + 1));
    const middle = key.x + (key.width - width) / 2;
    const fits = (/** @type {number} */ x) => x > -0.01 && x + width < this.plane.columns + 0.01;
    const places = key.extras.flatMap((_, step) => [middle - step * width, middle + (step + 1) * width]).filter(fits);
    const options = key.extras
      .map((text, index) => ({ text, x: places[index], cell: el("span", { text: this.#cased(text) }) }))
      .sort((a, b) => a.x - b.x);
    const row = el("div", { class: "key-extras", "aria-hidden": "true" }, ...options.map(({ cell }) => cell));
    this.#surface.append(position(row, { x: options[0].x, y: key.y, width: width * options.length }));

    return {
      /** Highlights and returns the extra that a finger has chosen. @param {Point} point */
      choose([x, y]) {
        const index = Math.min(Math.max(Math.floor((x - options[0].x) / width), 0), options.length - 1);
        const chosen = y > key.y + CANCEL_ROWS ? undefined : options[index];
        for (const option of options) option.cell.classList.toggle("chosen", option === chosen);
        return chosen?.text;
      },
      /** Whether a finger here may still be reaching for an extra. @param {Point} point */
      isNear([x, y]) {
        // With one extra there is nothing to slide to, and so nothing to overshoot.
        const margin = options.length > 1 ? OVERSHOOT_KEYS : 0;
        const from = x - options[0].x;
        return Math.abs(y - key.y) < NEAR_ROWS && from > -margin && from < width * options.length + margin;
      },
      close: () => row.remove(),
    };
  }
}

/** @param {HTMLElement} element @param {{x: number, y: number, width: number}} place */
function position(element, { x, y, width }) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
  element.style.setProperty("--width", String(width));
  return element;
}
