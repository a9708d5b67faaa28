// The keys of a physical keyboard that enter no text: those that pick suggestions, and those that must wait their turn.

import { hasFocus } from "./focus.js";
import { NUMBER_KEYS, NumberKeys } from "./number-keys.js";

/** @import { Action } from "./queue.js" */
/** @import { Strip } from "./strip.js" */
/** @import { Parts } from "./typing.js" */

/** The key for each slot. None types a character, and F5 is left to reload the page. */
const SLOT_KEYS = ["Tab", "F1", "F2", "F3", "F4"];
/** A guest's key into the list, on the slot that it leads to. */
const STEP_IN = "Alt+↓";

/** A double click may take the space too. */
const ONE_WORD = /^[\p{L}\p{M}'’]+ ?$/u;

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
/**
 * Each move's direction and unit: plain, with Control or Option, and with Command.
 * @type {Record<string, [string, string, string, string]>}
 */
const MOVES = {
  ArrowLeft: ["left", "character", "word", "lineboundary"],
  ArrowRight: ["right", "character", "word", "lineboundary"],
  ArrowUp: ["backward", "line", "paragraph", "documentboundary"],
  ArrowDown: ["forward", "line", "paragraph", "documentboundary"],
  Home: ["backward", "lineboundary", "documentboundary", "documentboundary"],
  End: ["forward", "lineboundary", "documentboundary", "documentboundary"],
};

export class PhysicalKeys {
  /** Whether the suggestions are put away, so that the keys are the page's. A guest's are, until the user types. */
  dismissed;

  #parts;
  #strip;
  #typing;
  #numbers;
  #lastKey = "";
  #capsLock = false;
  /** The text and selection at the last Escape. */
  #escapedAt = "";

  /**
   * @param {Parts} parts
   * @param {Strip} strip
   * @param {{accept: (slot: number) => void, redraw: () => void}} typing
   */
  constructor(parts, strip, typing) {
    const { adapter, field, queue, listen, options } = parts;
    this.#parts = parts;
    this.#strip = strip;
    this.#typing = typing;
    this.#numbers = new NumberKeys(parts);
    this.dismissed = options.guest;

    // On the window, to come before a host's editor, which has its own uses for Tab and Enter.
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (hasFocus(adapter.element)) this.#onKey(event);
      // Someone who is tabbing through the page passes an empty field by, and writes nothing.
      else if (event.key === "Tab" && !options.guest) this.dismissed = !field.text;
    };
    listen(window, "keydown", onKey, true);
    listen(adapter.element, "pointerdown", () => {
      this.interrupt();
      this.dismissed = options.guest;
      typing.redraw();
    });
    // A click on the host's Send button must find every key in the text.
    const host = parts.shadow?.host;
    if (host) listen(window, "pointerdown", (event) => event.composedPath().includes(host) || queue.drain(), true);
  }

  /** The key to show on each slot. */
  get labels() {
    if (this.#strip.highlighted !== null) return [];
    if (this.#parts.options.guest) return this.#completes() ? ["Tab", STEP_IN] : [STEP_IN];
    return this.#parts.settings.get("numberKeys") ? NUMBER_KEYS : SLOT_KEYS;
  }

  /**
   * Whether a guest's list shows although the user is not typing: they have gone back to a word. A page that is not
   * trusted could select a word itself, so there a selection waits for the key into the list.
   */
  get showsAlternatives() {
    const { field, options } = this.#parts;
    return this.#isOnWord && (!options.guarded || field.read().mark !== null);
  }

  /** A finger or the mouse has done something. */
  interrupt() {
    this.#numbers.reset();
    this.#strip.highlight(null);
  }

  /** Whether the caret of a guest is in a marked word, or one word of a longer text is selected. */
  get #isOnWord() {
    const { field, options } = this.#parts;
    if (!options.guest || this.#escapedAt === this.#place) return false;
    const { mark, field: around } = field.read();
    return mark !== null || (ONE_WORD.test(around[1]) && around[1] !== field.text);
  }

  get #place() {
    const { version, start, end } = this.#parts.field;
    return `${version} ${start} ${end}`;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { field, queue, options } = this.#parts;
    this.#followCapsLock(event);
    if (event.isComposing || field.composing || field.editing || MODIFIERS.includes(event.key)) return;
    queue.noticeCaret();
    if (this.#workList(event) || (options.guest ? this.#asGuest(event) : this.#asOwner(event))) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.key !== "Escape") this.dismissed = false;
    } else {
      this.#strip.highlight(null);
      if (options.guest) this.#yieldToHost(event);
      else this.#keepInOrder(event);
    }
    if (event.key !== "Tab") this.#lastKey = event.key;
    this.#typing.redraw();
  }

  /** @param {KeyboardEvent} event */
  #followCapsLock(event) {
    // A browser's autofill sends a bare Event.
    const on = event.getModifierState?.("CapsLock") ?? this.#capsLock;
    if (on !== this.#capsLock)
      this.#parts.queue.add({ plain: () => ({ type: "shifted", shift: on ? "lock" : "auto" }) });
    this.#capsLock = on;
  }

  /** Once the user has stepped into the list. @param {KeyboardEvent} event @returns {boolean} whether it was used */
  #workList(event) {
    const strip = this.#strip;
    const { highlighted, offers } = strip;
    if (highlighted === null || event.shiftKey || event.ctrlKey || event.metaKey) return false;
    const forward = this.#parts.engine.model.layout.direction === "rtl" ? -1 : 1;
    const step = { ArrowDown: 1, ArrowRight: forward, ArrowLeft: -forward }[event.key];
    if (step) strip.highlight((highlighted + step + offers.length) % (offers.length || 1));
    else if (event.key === "ArrowUp") strip.highlight(null);
    else if (["Tab", "Enter", " "].includes(event.key)) this.#typing.accept(highlighted);
    else return false;
    this.#numbers.reset();
    return true;
  }

  /** In our own pad. @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  #asOwner(event) {
    const { field, queue, settings } = this.#parts;
    const { key } = event;
    if (event.ctrlKey || event.altKey || event.metaKey) {
      this.#numbers.reset();
      return false;
    }
    // While Python is at work, the strip is out of date, and Python finds what the slot will hold.
    const slots = queue.idle ? this.#strip.offers.length : settings.get("suggestions");
    const byNumber = settings.get("numberKeys") ? this.#numbers.slotOf(event, this.dismissed ? 0 : slots) : -1;
    const slot = byNumber >= 0 ? byNumber : event.shiftKey ? -1 : SLOT_KEYS.indexOf(key);
    if (key === "Tab" && (this.dismissed || !(queue.up || slots))) return false;
    // A key for an empty slot must not reach the browser: Tab would send the next keys to the page's buttons.
    if (slot >= 0 && slot < slots) this.#typing.accept(slot);
    if (slot >= 0) return true;
    // Down steps in only where it has nothing else to do, and not because it was held until the text ended.
    const stepsIn = key === "ArrowDown" && !event.repeat && !event.shiftKey && field.start === field.text.length;
    if (stepsIn && slots) this.#strip.highlight(1 % slots);
    return stepsIn && slots > 0;
  }

  /** On another's page. @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  #asGuest({ key, altKey, shiftKey, ctrlKey, metaKey }) {
    const { queue } = this.#parts;
    if (!queue.up || shiftKey || ctrlKey || metaKey) return false;
    const { length } = this.#strip.offers;
    const stepsIn = key === "ArrowDown" && altKey && (!this.dismissed || this.#isOnWord);
    const escapes = key === "Escape" && (!this.dismissed || this.showsAlternatives);
    if (stepsIn && length) this.#strip.highlight(this.labels.indexOf(STEP_IN) % length);
    else if (escapes && length) this.#dismiss();
    else if (key === "Tab" && !altKey && this.#completes()) this.#typing.accept(0);
    else return false;
    if (key === "Tab") this.#lastKey = "";
    return true;
  }

  /** Whether the first suggestion finishes a word that is being typed. Before it has come, whether a letter was. */
  #completes() {
    const { queue, field } = this.#parts;
    if (this.dismissed) return false;
    if (!queue.idle && this.#lastKey === "Backspace") return /\p{L}$/u.test(field.read().field[0]);
    if (!queue.idle) return /^\p{L}$/u.test(this.#lastKey);
    const [first] = this.#strip.offers;
    return Boolean(first?.inline) && first.inline.length < first.text.length;
  }

  #dismiss() {
    this.dismissed = true;
    this.#escapedAt = this.#place;
    this.#strip.highlight(null);
  }

  /** The host may act on this key at once, and send the text. @param {KeyboardEvent} event */
  #yieldToHost({ key, ctrlKey, metaKey }) {
    if (/^.$/u.test(key) && !ctrlKey && !metaKey) return;
    // Only a plain text control's Backspace can wait its turn: an editor deletes for itself.
    if (key !== "Backspace" || !this.#parts.adapter.geometry.element) this.#parts.queue.drain();
    if (key !== "Backspace" && key !== "Unidentified") this.dismissed = true;
  }

  /** Has what the browser would do now done after the keys that are waiting. @param {KeyboardEvent} event */
  #keepInOrder(event) {
    const { queue } = this.#parts;
    const action = this.#undoing(event) ?? (queue.busy ? this.#deferred(event) : null);
    if (action) {
      event.preventDefault();
      queue.add(action);
    } else if (event.key in MOVES || event.key.startsWith("Page")) {
      queue.drain();
    }
    if (event.key !== "Tab") this.dismissed = event.key === "Escape";
  }

  /** The browser sends no `beforeinput` when its own history is empty. @param {KeyboardEvent} event */
  #undoing(event) {
    const letter = shortcutOf(event);
    if (letter === "z") return this.#parts.actions.history(event.shiftKey ? "redo" : "undo");
    return letter === "y" && event.ctrlKey ? this.#parts.actions.history("redo") : null;
  }

  /** @param {KeyboardEvent} event @returns {Action | null} */
  #deferred(event) {
    const { actions } = this.#parts;
    if (event.key in MOVES) {
      const [direction, plain, further, furthest] = MOVES[event.key];
      const unit = event.metaKey ? furthest : event.ctrlKey || event.altKey ? further : plain;
      return actions.modifySelection(event.shiftKey ? "extend" : "move", direction, unit);
    }
    // WebKit sends no `beforeinput` while the element has nothing to delete.
    const isPlain = !(event.ctrlKey || event.altKey || event.metaKey);
    if (event.key === "Backspace" && isPlain && !this.#parts.field.text) return actions.backspace();
    const letter = shortcutOf(event);
    if (letter === "a") return actions.selectAll();
    return letter === "c" || letter === "x" ? actions.command(letter === "c" ? "copy" : "cut") : null;
  }
}

/** The letter pressed with Control or Command. In another alphabet, it is the key's place. @param {KeyboardEvent} event */
function shortcutOf({ key, code, ctrlKey, metaKey, altKey }) {
  if (altKey || !(ctrlKey || metaKey)) return "";
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}
