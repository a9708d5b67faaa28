// Typing in one element, as its owner sees it. Python decides what each key does; this passes keys in and draws the answer.

import { languageTag } from "../engine/site.js";
import { Actions } from "./actions.js";
import { Field } from "./field.js";
import { hasFocus } from "./focus.js";
import { followNativeInput } from "./native-input.js";
import { Overlay } from "./overlay.js";
import { PhysicalKeys } from "./physical-keys.js";
import { Queue } from "./queue.js";
import { RemoteEditor } from "./remote-editor.js";
import { Strip } from "./strip.js";

/** @import { Action } from "./queue.js" */
/** @import { FieldSettings } from "./settings.js" */
/** @import { Shadow } from "./shadow.js" */
/** @import * as T from "./types.js" */

/**
 * @typedef {object} Setup
 * @property {T.Adapter} adapter
 * @property {T.Engine} engine
 * @property {FieldSettings} settings
 * @property {T.Paint} paint
 * @property {AbortController} lifetime
 * @property {{guest: boolean, guarded: boolean, history?: T.History}} options
 * @property {{strip: HTMLElement, layer: HTMLElement, emoji?: HTMLElement}} places
 * @property {Shadow} [shadow]
 * @property {() => boolean} isDocked whether the suggestions are a strip above the keys, and not at the caret
 */
/** @typedef {Setup & {field: Field, queue: Queue, actions: Actions, listen: T.Listen, signal: AbortSignal}} Parts */

/**
 * The events, and the detail of each.
 * @typedef {object} Events
 * @property {null} ready Python has given its first suggestions
 * @property {boolean} capital whether the next letter gets a capital by itself
 * @property {{saved: number, keys: number}} saved keystrokes saved and made since the text was begun
 * @property {{offers: T.Offer[]}} suggestions
 * @property {T.Update} change the text has changed
 * @property {null} pick a suggestion was pressed
 * @property {null} early-swipe a swipe came before Python was up, and wrote nothing
 * @property {{word: string, element: HTMLElement}} hold a long press or right click on a suggestion
 * @property {T.Commit} commit text that the user wrote and left standing, which may be learned
 */

export class Typing extends EventTarget {
  capitalDue = false;
  /** Call when the text may have changed without an `input` event. */
  noticeChange;

  #parts;
  #editor;
  #field;
  #actions;
  #queue;
  #strip;
  #overlay;
  #physicalKeys;
  /** @type {string[]} */
  #opening = [];
  #spaced = false;
  /** The text that the suggestions are for. */
  #shownFor;
  #isReady = false;
  #usesPhysicalKeys = matchMedia("(pointer: fine)").matches;
  #count = { saved: 0, keys: 0 };

  /** @param {Setup} setup */
  constructor(setup) {
    super();
    // In a content script, Firefox gives a subclass of EventTarget none of its own methods.
    Object.setPrototypeOf(this, Typing.prototype);
    const { adapter, engine, settings, options, places, shadow } = setup;
    const { signal } = setup.lifetime;
    this.signal = signal;
    /** @type {T.Listen} */
    const listen = (target, type, listener, capture = false) => {
      const ifTrusted = (/** @type {any} */ event) => (event.isTrusted || !options.guarded) && listener(event);
      target.addEventListener(type, ifTrusted, { signal, capture });
    };

    const field = new Field(adapter, {
      onUpdate: (update) => this.#onUpdate(update),
      revealCaret: () => this.#overlay.revealCaret(),
    });
    const queue = new Queue((method, params) => this.#editor.call(method, params), field, {
      onReply: (reply, isPrivate) => this.#onReply(reply, isPrivate),
      onView: (view) => this.#onView(view),
      onJump: () => {
        this.#physicalKeys.dismissed ||= options.guest;
      },
    });
    const parts = { ...setup, field, queue, actions: new Actions(field, options.history), listen, signal };
    this.#parts = parts;
    this.#field = field;
    this.#shownFor = field.snapshot;
    this.#queue = queue;
    this.#actions = parts.actions;
    this.#overlay = new Overlay(places.layer, parts);
    this.#strip = new Strip(parts, places, {
      pick: (offer) => {
        this.#press(this.#actions.pick(offer, this.#shownFor));
        this.#emit("pick", null);
      },
      // Its dialog makes the element inert, so waiting keys go in first.
      hold: (offer, element) => this.settled().then(() => this.#emit("hold", { word: offer.text, element })),
    });
    this.#physicalKeys = new PhysicalKeys(parts, this.#strip, {
      accept: (slot) => this.#accept(slot),
      redraw: () => this.redraw(),
    });
    this.noticeChange = followNativeInput(parts, {
      onKey: () => {
        this.#count.keys++;
        this.#usesPhysicalKeys = !setup.isDocked() || !settings.get("deviceKeyboard");
        this.#physicalKeys.dismissed = false;
      },
      onInput: (typed) => {
        // A page must not plant the start of a word, and read what the user's Tab completes.
        this.#physicalKeys.dismissed = options.guarded && !typed;
      },
      isSpaced: () => this.#spaced,
    });
    this.#editor = new RemoteEditor(parts, () => {
      places.strip.dir = engine.model.layout.direction;
      places.strip.lang = languageTag(engine.model.language);
      if (engine.state === "failed") this.#opening = [];
      if (!queue.up) this.#showWithoutPython();
      this.redraw();
      this.#strip.measure();
    });

    const onFocus = () => {
      if (hasFocus(adapter.element)) shadow?.raise();
      else if (options.guest) this.#physicalKeys.dismissed = true;
      this.#strip.highlight(null);
      this.redraw();
    };
    for (const type of ["focus", "blur"]) listen(adapter.element, type, onFocus);
    // A hidden page may be ended without another event.
    listen(document, "visibilitychange", () => document.hidden && this.#leave());
    listen(window, "pagehide", () => this.#leave());
    onFocus();
  }

  /** Whether some key has yet to reach the text. */
  get busy() {
    return this.#queue.busy;
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => unknown} listener
   */
  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** Leaves the element as an ordinary one, with every key in it. */
  destroy() {
    if (this.signal.aborted) return;
    this.drain();
    this.#queue.up = false;
    this.#parts.lifetime.abort();
  }

  /**
   * An on-screen key, or an emoji.
   * @param {string} char as on the unshifted key
   * @param {{tap?: T.Point | null, shift?: T.Shift}} [how]
   */
  type(char, how) {
    this.#usesPhysicalKeys &&= !this.#parts.isDocked();
    this.#press(this.#actions.key(char, { ...how, onScreen: true }));
  }

  enter() {
    if (this.#parts.adapter.takesEnter) this.type("\n");
    else this.#press(this.#actions.enter());
  }

  backspace() {
    this.#press(this.#actions.backspace());
  }

  /** @param {T.Point[]} points @param {{shift?: T.Shift}} [how] */
  swipe(points, { shift = "auto" } = {}) {
    this.#usesPhysicalKeys = false;
    if (this.#queue.up) this.#press(this.#actions.swipe(points, shift));
    else this.#emit("early-swipe", null);
  }

  /** The user has changed the on-screen shift, which the suggestions follow. @param {T.Shift} shift */
  shift(shift) {
    this.#queue.add({ plain: () => ({ type: "shifted", shift }) });
  }

  /** @param {number} steps in graphemes; negative goes back */
  moveCaret(steps) {
    this.#add(this.#actions.moveCaret(steps));
  }

  undo() {
    this.#add(this.#actions.history("undo"));
  }

  redo() {
    this.#add(this.#actions.history("redo"));
  }

  /**
   * Start on another text, once the waiting keys are in this one.
   * @param {() => T.Snapshot | undefined} choose called then; if it gives nothing, this text stays
   */
  replace(choose) {
    this.#add({ plain: () => ({ type: "flush", finished: true }) });
    return this.afterKeys(() => {
      const snapshot = choose();
      if (!snapshot) return;
      this.#field.restore(snapshot);
      this.#count = { saved: 0, keys: 0 };
      this.#emit("saved", this.#count);
      this.#queue.report({ type: "restart" });
    });
  }

  /** Runs a job after the keys that are waiting, and before any later one. @param {() => void} job */
  afterKeys(job) {
    return new Promise((resolve) => this.#queue.add({ plain: () => void resolve(job()) }));
  }

  /** Resolves once every key is in the text. */
  settled() {
    return this.#queue.settled();
  }

  /** Put the waiting keys in as they are, without waiting for Python. */
  drain() {
    this.#queue.drain();
  }

  /** Ask for the suggestions again. */
  refresh() {
    this.#queue.add({ plain: () => ({ type: "look" }) });
  }

  /** Bring up a guest's list, as a key does: the user began to type before this field was attached. */
  wake() {
    this.#physicalKeys.dismissed = false;
    this.redraw();
  }

  focus() {
    this.#parts.adapter.element.focus({ preventScroll: true });
  }

  /** The suggestions for an empty text until Python is up. @param {string[]} words */
  showOpening(words) {
    this.#opening = this.#parts.engine.state === "failed" ? [] : words;
    if (!this.#queue.up) this.#showWithoutPython();
  }

  /** Why each suggestion is in the strip. @returns {Promise<T.Reason[]>} */
  async explain() {
    await this.settled();
    return this.#queue.up ? this.#editor.call("explain", this.#field.read()) : [];
  }

  /** Shows or hides the suggestions, their keys and the inline completion. */
  redraw() {
    const { adapter, settings, options, places, shadow, isDocked } = this.#parts;
    const { offers, highlighted } = this.#strip;
    const docked = isDocked();
    const focused = hasFocus(adapter.element);
    const { dismissed, labels } = this.#physicalKeys;
    const wanted = !dismissed || this.#physicalKeys.showsAlternatives;
    const listed = !docked && wanted && offers.length > 0 && (focused || !options.guest);
    places.strip.classList.toggle("at-caret", !docked);
    if (places.strip.hidden === (docked || listed)) places.strip.hidden = !(docked || listed);
    shadow?.arrange(focused && (this.#queue.up || shadow.keys.hasChildNodes()), docked);
    if (options.guest) this.#strip.announceSoon(listed);

    const listening = this.#usesPhysicalKeys && wanted;
    this.#strip.showKeys(listening ? labels : []);
    const isCurrent = this.#shownFor.text === this.#field.text && !this.#field.composing && !this.busy;
    const inline = listening && focused && isCurrent && settings.get("inlineCompletion");
    // A guest's Tab takes only the rest of a word, and the completion shows what Tab takes.
    const offer = offers[highlighted ?? (options.guest && labels[0] !== "Tab" ? -1 : 0)];
    this.#overlay.show(inline ? (offer?.inline ?? "") : "", listed ? places.strip : null);
  }

  /** @param {number} slot */
  #accept(slot) {
    const shown = this.#strip.offers[slot];
    const rank = shown && this.#queue.idle ? shown.rank : slot;
    this.#count.keys++;
    this.#add(this.#actions.accept(rank, shown, this.#shownFor));
  }

  /** An action of a finger or the mouse, which cost the user a keystroke. @param {Action} action */
  #press(action) {
    this.#count.keys++;
    this.#physicalKeys.dismissed = false;
    this.#physicalKeys.interrupt();
    // Until Python answers, shift must not cancel a capital that this key has used up.
    if (this.#queue.up && this.capitalDue) this.#showCapital(false);
    this.#add(action);
  }

  /** @param {Action} action */
  #add(action) {
    if (this.#field.composing) {
      // Losing the focus makes an input method commit what it holds; editing under it would double that text.
      this.#parts.adapter.element.blur();
      this.focus();
      this.#field.composing = false;
      this.#physicalKeys.dismissed = false;
    }
    this.#strip.highlight(null);
    this.#queue.add(action);
  }

  /** Commits the last words too. */
  #leave() {
    this.drain();
    this.#queue.add({ plain: () => ({ type: "flush", finished: true }) });
  }

  /** @param {T.Update} update */
  #onUpdate(update) {
    if (!this.#queue.up) this.#showWithoutPython();
    // It may be a pick, and the next key may come before Python says whether that brought a space.
    this.#spaced ||= update.kind === "step";
    this.#overlay.hideCompletion();
    this.#emit("change", update);
  }

  /** @param {T.Reply} reply @param {boolean} isPrivate */
  #onReply({ commit, saved }, isPrivate) {
    if (commit && !isPrivate) this.#emit("commit", commit);
    this.#count.saved = Math.max(this.#count.saved + saved, 0);
  }

  /** @param {T.View} view */
  #onView(view) {
    if (!this.#queue.up) return;
    this.#show(view);
    this.#editor.anticipateSoon();
    this.#emit("saved", { ...this.#count });
    if (!this.#isReady) this.#emit("ready", null);
    this.#isReady = true;
  }

  #showWithoutPython() {
    const empty = !this.#field.text;
    const offers = (empty ? this.#opening : []).map(
      (text) => /** @type {T.Offer} */ ({ text, kind: "word", inline: text }),
    );
    this.#isReady = false;
    this.#show({ offers, emoji: null, capital: empty, spaced: false });
  }

  /** @param {T.View} view */
  #show({ offers, emoji, capital, spaced }) {
    this.#spaced = spaced;
    this.#shownFor = this.#field.snapshot;
    this.#strip.show(offers, this.#parts.settings.get("suggestEmoji") ? emoji : null);
    this.redraw();
    if (capital !== this.capitalDue) this.#showCapital(capital);
    this.#emit("suggestions", { offers });
  }

  /** @param {boolean} due */
  #showCapital(due) {
    this.capitalDue = due;
    this.#emit("capital", due);
  }

  /** @template {keyof Events} Type @param {Type} type @param {Events[Type]} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
