// Aids for unsteady hands: the double-strike filter, no key repeat, and dwell to press.

import { doubleStrikeFilter } from "../field/keys/repeat.js";
import { settings } from "./settings.js";

/** What dwelling can press: keys, suggestions, buttons and settings alike. */
const PRESSABLE = "button:enabled, label, [data-suggestion]";

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Applies the filters to physical keys and to suggestions. @param {HTMLElement} textarea @param {HTMLElement} strip */
export function filterStrikes(textarea, strip) {
  const isDoubleStrike = doubleStrikeFilter(settings);
  /** @param {KeyboardEvent} event */
  const filterKey = (event) => {
    // System keyboards and input methods send no key code.
    if (event.target !== textarea || event.isComposing || !event.code) return;
    if (event.repeat ? !settings.get("keyRepeat") : isDoubleStrike(event.code)) swallow(event);
  };
  /** @param {MouseEvent} event */
  const filterPick = (event) => {
    if (event.target instanceof Node && strip.contains(event.target) && isDoubleStrike(strip)) swallow(event);
  };
  addEventListener("keydown", filterKey, { capture: true });
  addEventListener("click", filterPick, { capture: true });
}

/** Clicks whatever a mouse, head pointer or eye tracker rests on. To press it again, leave and come back. */
export function dwellToPress() {
  /** @type {Element | null} */
  let resting = null;
  let timer = 0;

  const cancel = () => {
    clearInterval(timer);
    resting?.classList.remove("dwelling");
  };
  /** @param {Element | null} control */
  const restOn = (control) => {
    if (control === resting) return;
    cancel();
    resting = control;
    if (!(control instanceof HTMLElement)) return;
    const repeats = control.dataset.key === "backspace" && settings.get("keyRepeat");
    control.classList.add("dwelling");
    timer = window.setInterval(() => {
      if (!repeats) cancel();
      control.click();
    }, settings.get("dwellMs"));
  };

  settings.watch("dwellMs", (delay) => document.documentElement.style.setProperty("--dwell", `${delay}ms`));
  addEventListener("pointermove", (event) => {
    if (!settings.get("dwellMs") || event.pointerType === "touch" || event.buttons) return;
    restOn(event.target instanceof Element ? event.target.closest(PRESSABLE) : null);
  });
  addEventListener("pointerdown", cancel, { capture: true });
  document.documentElement.addEventListener("pointerleave", () => restOn(null));
}
