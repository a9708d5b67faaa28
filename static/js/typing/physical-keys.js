// The keys of a physical keyboard that enter no text: those that pick suggestions, and those that must wait their turn.

import { settings } from "../settings.js";

/** @import { Actions } from "./actions.js" */
/** @import { Field } from "./field.js" */
/** @import { Action, Queue } from "./queue.js" */
/** @import { Strip } from "./strip.js" */

/** The key for each slot. None types a character, and F5 is left to reload the page. */
export const SLOT_KEYS = ["Tab", "F1", "F2", "F3", "F4"];
export const NUMBER_KEYS = ["1", "2", "3", "4", "5"];

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
/** @type {Record<string, [string, string]>} */
const MOVES = {
  ArrowLeft: ["left", "character"],
  ArrowRight: ["right", "character"],
  ArrowUp: ["backward", "line"],
  ArrowDown: ["forward", "line"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};
/** What Control makes of a move. @type {Record<string, string>} */
const FURTHER = { character: "word", line: "paragraph", lineboundary: "documentboundary" };

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {{field: Field, queue: Queue, actions: Actions, strip: Strip}} parts
 * @param {{accept: (slot: number) => void, redraw: () => void}} typing
 * @returns {{dismissed: boolean}} whether the next key is to be taken plainly, so that Tab leaves the field
 */
export function followPhysicalKeys(textarea, { field, queue, actions, strip }, { accept, redraw }) {
  const state = { dismissed: false };
  let lastTyped = "";

  /** @param {KeyboardEvent} event */
  function slotOf({ key, code, location }) {
    if (strip.highlighted !== null && ["Tab", "Enter", " "].includes(key)) return strip.highlighted;
    if (state.dismissed) return -1;
    const isNumberRow = location === 0 && code.startsWith("Digit");
    const inNumber = /\d[.,:]?$/.test(queue.busy ? lastTyped : field.read()[0].slice(-2));
    if (settings.get("numberKeys") && isNumberRow && !inNumber) return NUMBER_KEYS.indexOf(key);
    return SLOT_KEYS.indexOf(key);
  }

  /** How far a key moves the highlight. Down starts it only where it has nothing else to do. @param {string} key */
  function stepOf(key) {
    if (strip.highlighted === null) return key === "ArrowDown" && field.start === field.text.length ? 1 : 0;
    const forward = textarea.dir === "rtl" ? -1 : 1;
    return { ArrowDown: 1, ArrowUp: -1, ArrowRight: forward, ArrowLeft: -forward }[key] ?? 0;
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was for the suggestions */
  function workStrip(event) {
    if (event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) return false;
    // While keys are waiting, the strip is out of date, and Python finds what the slot will hold.
    const slots = queue.busy ? settings.get("suggestions") : strip.offers.length;
    const slot = slotOf(event);
    const step = slots && stepOf(event.key);
    if (slot >= 0 && slot < slots) accept(slot);
    else if (step) strip.highlight(((strip.highlighted ?? 0) + step + slots) % slots);
    // A habitual Tab that finds the strip empty must not send the next keys to the page's buttons.
    else return slot === 0 && event.key === "Tab" && queue.up;
    return true;
  }

  /** What the browser would do now, to be done after the keys that are waiting. @param {KeyboardEvent} event */
  function deferred({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    if (key in MOVES) {
      const [direction, unit] = MOVES[key];
      return actions.modifySelection(shiftKey ? "extend" : "move", direction, ctrlKey || altKey ? FURTHER[unit] : unit);
    }
    if (altKey || !(ctrlKey || metaKey)) return null;
    /** @type {Record<string, Action>} */
    const shortcuts = {
      a: actions.selectAll(),
      c: actions.command("copy"),
      x: actions.command("cut"),
      y: actions.history("redo"),
      z: actions.history(shiftKey ? "redo" : "undo"),
    };
    return shortcuts[key.toLowerCase()];
  }

  textarea.addEventListener("keydown", (event) => {
    if (event.isComposing || field.composing || MODIFIERS.includes(event.key)) return;
    queue.noticeCaret();
    if (workStrip(event)) {
      event.preventDefault();
      lastTyped = "";
    } else {
      lastTyped = (lastTyped + event.key).slice(-2);
      strip.highlight(null);
      // WebKitGTK leaves the undo key to the application.
      const action = (queue.busy || event.key.toLowerCase() === "z") && deferred(event);
      if (action) {
        event.preventDefault();
        queue.add(action);
      } else if (event.key in MOVES || event.key.startsWith("Page")) {
        queue.drain();
      }
    }
    state.dismissed = event.key === "Escape";
    redraw();
  });

  // Someone who is tabbing through the page passes through the field, and types nothing.
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Tab" && target !== textarea) state.dismissed = true;
  });
  textarea.addEventListener("pointerdown", () => {
    state.dismissed = false;
    strip.highlight(null);
  });
  return state;
}
