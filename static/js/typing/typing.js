// Typing, as the rest of the page sees it. Python decides what each key does; this passes keys in and draws the answer.

import { settings } from "../settings.js";
import { toast } from "../ui/toast.js";
import { Actions } from "./actions.js";
import { Field } from "./field.js";
import { Mirror } from "./mirror.js";
import { followNativeInput } from "./native-input.js";
import { followPhysicalKeys, NUMBER_KEYS, SLOT_KEYS } from "./physical-keys.js";
import { Queue } from "./queue.js";
import { Strip } from "./strip.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Action } from "./queue.js" */
/** @import { Commit, Offer, Point, Reason, Reply, Shift, View } from "./types.js" */

/**
 * The events, and the detail of each.
 * @typedef {object} Events
 * @property {boolean} capital whether the next letter gets a capital by itself
 * @property {{saved: number, keys: number}} saved keystrokes saved and made since the text was begun
 * @property {{offers: Offer[]}} suggestions
 * @property {null} change the text has changed
 * @property {{word: string, element: HTMLElement}} hold a long press or right click on a suggestion
 * @property {Commit} commit text that the user wrote and left standing, which may be learned
 */

/** The editor's options, and the setting behind each. */
const OPTIONS = /** @type {const} */ ({
  suggestions: "suggestions",
  strength: "strength",
  filter_profanity: "filterProfanity",
  auto_capitalize: "autoCapitalize",
  backspace_undoes: "backspaceUndoes",
  double_space_period: "doubleSpacePeriod",
  device_keyboard: "deviceKeyboard",
});

export class Typing extends EventTarget {
  capitalDue = false;

  #textarea;
  #engine;
  #field;
  #actions;
  #queue;
  #strip;
  #mirror;
  #physicalKeys;
  /** @type {string[]} */
  #opening = [];
  #spaced = false;
  #usesPhysicalKeys = matchMedia("(pointer: fine)").matches;
  #count = { saved: 0, keys: 0 };

  /** @param {{textarea: HTMLTextAreaElement, strip: HTMLElement, emoji?: HTMLElement, engine: Engine}} parts */
  constructor({ textarea, strip, emoji = strip.ownerDocument.getElementById("emoji-offers") ?? strip, engine }) {
    super();
    this.#textarea = textarea;
    this.#engine = engine;
    this.#mirror = new Mirror(textarea);
    this.#field = new Field(textarea, () => this.#mirror.revealCaret());
    this.#actions = new Actions(this.#field);
    this.#queue = new Queue(engine, this.#field, (reply, secret) => this.#onReply(reply, secret));
    this.#strip = new Strip(strip, emoji, {
      pick: (offer) => this.#press(this.#actions.pick(offer)),
      // Its dialog makes the textarea inert, so waiting keys go in first.
      hold: (offer, element) => this.settled().then(() => this.#emit("hold", { word: offer.text, element })),
    });

    const parts = { field: this.#field, queue: this.#queue, actions: this.#actions, strip: this.#strip };
    this.#physicalKeys = followPhysicalKeys(textarea, parts, {
      accept: (slot) => this.#press(this.#actions.accept(slot, this.#strip.offers[slot])),
      redraw: () => this.#drawHelp(),
    });
    followNativeInput(textarea, parts, {
      onKey: () => {
        this.#count.keys++;
        this.#usesPhysicalKeys = !settings.get("deviceKeyboard");
      },
      isSpaced: () => this.#spaced,
    });
    textarea.addEventListener("input", () => {
      if (!this.#queue.up) this.#showWithoutPython();
      this.#mirror.complete("");
      this.#emit("change", null);
    });
    for (const type of ["focus", "blur"]) textarea.addEventListener(type, () => this.#drawHelp());
    document.addEventListener("visibilitychange", () => document.hidden && this.flush());
    this.#followEngine(strip);
    this.#followSettings();
    this.showOpening(engine.model.opening);
  }

  /** Whether some key has yet to reach the text. */
  get busy() {
    return this.#queue.busy;
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => void} listener
   */
  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /**
   * An on-screen key.
   * @param {string} char as on the unshifted key
   * @param {{tap?: Point | null, shift?: Shift}} [how]
   */
  type(char, how) {
    this.#usesPhysicalKeys = false;
    this.#press(this.#actions.key(char, { ...how, onScreen: true }));
  }

  enter() {
    this.type("\n");
  }

  backspace() {
    this.#press(this.#actions.backspace());
  }

  /** @param {Point[]} points @param {{shift?: Shift}} [how] */
  swipe(points, { shift = "auto" } = {}) {
    this.#usesPhysicalKeys = false;
    if (this.#queue.up) this.#press(this.#actions.swipe(points, shift));
    else toast("Swiping works once suggestions have loaded. Until then, tap the keys.");
  }

  /** @param {number} steps in graphemes; negative goes back */
  moveCaret(steps) {
    this.#add(this.#actions.moveCaret(steps));
  }

  /** Put in text that is not to be corrected or learned. @param {string} text */
  insert(text) {
    this.#press(this.#actions.insert(text));
  }

  undo() {
    this.#add(this.#actions.history("undo"));
  }

  redo() {
    this.#add(this.#actions.history("redo"));
  }

  /** Start on another text. @param {string} text */
  setText(text, { undoable = true } = {}) {
    this.#add({ plain: () => ({ type: "flush", finished: true }) });
    this.#add({
      plain: () => {
        this.#field.replaceAll(text, undoable);
        this.#count = { saved: 0, keys: 0 };
        this.#emit("saved", this.#count);
        return { type: "restart" };
      },
    });
  }

  /** Resolves once every key is in the text. */
  settled() {
    return this.#queue.settled();
  }

  /** Commit the last words too, as when the text is sent. Resolves once the event has fired. */
  flush() {
    this.#queue.add({ plain: () => ({ type: "flush", finished: true }) });
    return this.settled();
  }

  /** Ask for the suggestions again. */
  refresh() {
    this.#queue.add({ plain: () => ({ type: "look" }) });
  }

  focus() {
    this.#textarea.focus({ preventScroll: true });
  }

  /** The suggestions for an empty text until Python is up. @param {string[]} words */
  showOpening(words) {
    this.#opening = words;
    if (!this.#queue.up) this.#showWithoutPython();
  }

  /** Why each suggestion is in the strip. @returns {Promise<Reason[]>} */
  async explain() {
    await this.settled();
    return this.#queue.up ? this.#engine.call("explain", { field: this.#field.read() }) : [];
  }

  /** @param {HTMLElement} strip */
  #followEngine(strip) {
    const start = () => {
      strip.dir = this.#engine.model.layout.direction;
      if (this.#engine.state !== "ready") return;
      this.#configure();
      // Other listeners first load what was learned, and so it shows in the first suggestions.
      queueMicrotask(() => {
        this.#queue.up = this.#engine.state === "ready";
        this.#prepare().catch(() => {}); // the status line reports a failure
      });
    };
    start();
    this.#engine.on("model", start);
    this.#engine.on("failure", () => {
      this.#queue.up = false;
      this.#opening = [];
      this.#showWithoutPython();
    });
  }

  /** Python builds its indexes in small steps between keys, so that the first swipe does not wait for them. */
  async #prepare() {
    const model = this.#engine.model;
    do await this.settled();
    while (model === this.#engine.model && (await this.#engine.call("prepare")));
  }

  #followSettings() {
    const names = /** @type {string[]} */ (Object.values(OPTIONS));
    this.#queue.secret = settings.get("private");
    settings.onChange((name) => {
      if (name === "private") {
        // Python drops the words that it is holding, so that none crosses the switch.
        this.#queue.add({ plain: () => ({ type: "restart" }), secret: true });
        this.#queue.secret = settings.get("private");
      }
      if (!this.#queue.up) return this.#showWithoutPython();
      if (names.includes(name)) this.#configure();
      this.refresh();
    });
  }

  #configure() {
    const options = Object.entries(OPTIONS).map(([option, name]) => [option, settings.get(name)]);
    this.#engine.call("configure", Object.fromEntries(options)).catch(console.error);
  }

  /** An action that cost the user a keystroke. @param {Action} action */
  #press(action) {
    this.#count.keys++;
    this.#physicalKeys.dismissed = false;
    this.#add(action);
  }

  /** @param {Action} action */
  #add(action) {
    this.#field.endComposition();
    this.#strip.highlight(null);
    this.#queue.add(action);
  }

  /** @param {Reply} reply @param {boolean} secret */
  #onReply({ commit, saved, view }, secret) {
    if (commit && !secret) this.#emit("commit", commit);
    this.#count.saved = Math.max(this.#count.saved + saved, 0);
    if (!view || !this.#queue.up) return;
    this.#show(view);
    this.#emit("saved", { ...this.#count });
    const { dataset } = document.documentElement;
    if (dataset.engine !== "ready") dataset.engine = "ready";
  }

  #showWithoutPython() {
    const empty = !this.#textarea.value;
    const offers = (empty ? this.#opening : []).map(
      (text) => /** @type {Offer} */ ({ text, kind: "word", inline: "" }),
    );
    this.#show({ offers, emoji: null, capital: empty, spaced: false });
  }

  /** @param {View} view */
  #show({ offers, emoji, capital, spaced }) {
    this.#spaced = spaced;
    this.#strip.show(offers, settings.get("suggestEmoji") ? emoji : null);
    this.#drawHelp();
    if (capital !== this.capitalDue) {
      this.capitalDue = capital;
      this.#emit("capital", capital);
    }
    this.#emit("suggestions", { offers });
  }

  /** What helps only with a physical keyboard: each slot's key, and the inline completion. */
  #drawHelp() {
    const listening = this.#usesPhysicalKeys && !this.#physicalKeys.dismissed;
    this.#strip.showKeys(listening ? (settings.get("numberKeys") ? NUMBER_KEYS : SLOT_KEYS) : []);
    const shown = listening && settings.get("inlineCompletion") && document.activeElement === this.#textarea;
    const offer = this.#strip.offers[this.#strip.highlighted ?? 0];
    this.#mirror.complete(shown && !this.#field.composing && !this.busy ? (offer?.inline ?? "") : "");
  }

  /** @template {keyof Events} Type @param {Type} type @param {Events[Type]} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
