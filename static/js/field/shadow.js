// Where a field draws on another's page: a shadow root, shown above everything, that takes the field's colours.

import { el } from "../ui/element.js";
import { ancestorsOf } from "./ancestors.js";
import { addStyles, GUEST_STYLES, STYLES } from "./styles.js";

/** What lies outside these is inert, or closes them when it is pressed. */
const MODAL = "dialog, [popover], [role=dialog], [role=alertdialog]";
const POINTER_EVENTS = ["pointerdown", "mousedown", "touchstart", "click"];

/** Firefox hands a page the nodes of a closed shadow root, in an event's `originalTarget` and by `window.find`. */
export const shadowLeaks = () => "originalTarget" in Event.prototype;

export class Shadow {
  strip = el("div");
  keys = el("div");
  #dock = el("div", {}, this.strip, this.keys);
  /** Lengthens the page, so that a field at its foot can be scrolled clear of the dock. */
  #spacer = el("div", { class: "spacer", hidden: true });
  layer = el("div", { class: "layer", popover: "manual", translate: "no" }, this.#dock);
  host = el("div");
  #element;

  /** @param {HTMLElement} element @param {boolean} closed @param {AbortSignal} signal */
  constructor(element, closed, signal) {
    this.#element = element;
    this.root = this.host.attachShadow({ mode: closed ? "closed" : "open" });
    addStyles(this.root, STYLES + GUEST_STYLES);
    this.root.append(this.layer, this.#spacer);
    // To the page, a press on a suggestion would be a press outside its menu or dialog.
    for (const type of POINTER_EVENTS) this.layer.addEventListener(type, (event) => event.stopPropagation());
    for (const type of ["resize", "scroll"])
      visualViewport?.addEventListener(type, () => this.#placeDock(), { signal });
    signal.addEventListener("abort", () => this.host.remove());
  }

  /** Call when the field takes the focus: a dialog may have opened since, or the theme changed. */
  raise() {
    const ancestors = ancestorsOf(this.#element);
    const home = ancestors.find((each) => each.matches(MODAL)) ?? document.documentElement;
    if (this.host.parentNode !== home) home.append(this.host);
    this.layer.togglePopover?.(false);
    this.layer.togglePopover?.(true);

    const style = getComputedStyle(this.#element);
    const backgrounds = ancestors.map((each) => getComputedStyle(each).backgroundColor);
    const chosen = (/** @type {string} */ name) => style.getPropertyValue(`--foreword-${name}`);
    const colours = {
      "--ink": chosen("text") || style.color,
      "--paper": chosen("background") || backgrounds.find(isOpaque) || "Canvas",
      "--accent": chosen("accent") || (style.accentColor === "auto" ? "var(--ink)" : style.accentColor),
    };
    for (const [name, value] of Object.entries(colours)) this.layer.style.setProperty(name, value);
    this.layer.style.colorScheme = style.colorScheme;
  }

  /** @param {boolean} shown @param {boolean} docked */
  arrange(shown, docked) {
    if (this.#dock.hidden === !shown && this.#dock.classList.contains("docked") === docked) return;
    this.#dock.hidden = !shown;
    this.#dock.classList.toggle("docked", docked);
    this.#placeDock();
  }

  /** Scrolls the page if the dock covers the line being written. @param {number} bottom that line's */
  uncover(bottom) {
    const covered = bottom + 8 - this.#dock.getBoundingClientRect().top;
    if (covered <= 0 || this.#dock.hidden) return;
    const { height } = this.#dock.getBoundingClientRect();
    Object.assign(this.#spacer.style, { top: `${scrollY + bottom}px`, height: `${height + 8}px` });
    this.#spacer.hidden = false;
    scrollBy({ top: covered, behavior: "instant" });
  }

  #placeDock() {
    if (this.#dock.hidden) this.#spacer.hidden = true;
    if (this.#dock.hidden || !visualViewport) return;
    const { offsetLeft, offsetTop, width, height } = visualViewport;
    Object.assign(this.#dock.style, { left: `${offsetLeft}px`, top: `${offsetTop + height}px`, width: `${width}px` });
  }
}

/** A computed colour names its alpha only when that is under 1. @param {string} colour */
function isOpaque(colour) {
  return !/^rgba|\//.test(colour);
}
