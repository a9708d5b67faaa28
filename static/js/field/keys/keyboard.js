// The on-screen keyboard: which plane shows, the state of shift, and what each key does.

import { buildPlane, withoutEmoji } from "./planes.js";
import { followPointers } from "./pointers.js";
import { doubleStrikeFilter } from "./repeat.js";
import { Shift } from "./shift.js";
import { Trail } from "./trail.js";
import { KeysView } from "./view.js";

/** @import { Model } from "../../engine/types.js" */
/** @import { Key, Point } from "./planes.js" */

/** @typedef {import("../settings.js").FieldSettings} Settings */

/**
 * What the keys type into: the text, or the emoji search.
 * @typedef {object} Target
 * @property {(character: string, how: {tap?: Point, shift: Shift["state"]}) => void} type
 * @property {() => void} backspace
 * @property {() => void} enter
 * @property {(points: Point[], how: {shift: Shift["state"]}) => void} [swipe]
 * @property {(steps: number) => void} [moveCaret]
 * @property {(state: Shift["state"]) => void} [shift]
 * @property {boolean} [busy] earlier keys are still waiting for Python
 * @property {boolean} [capitalDue]
 */

/** Fires "emoji" when that key is pressed. */
export class Keyboard extends EventTarget {
  #shift = new Shift();
  #target;
  #model;
  #emoji;
  /** @type {(key: Key) => boolean} */
  isDoubleStrike;

  /**
   * @param {HTMLElement} root @param {Target} target @param {Model} model
   * @param {{settings: Settings, signal: AbortSignal, emoji: boolean}} options `signal` removes the listeners outside `root`
   */
  constructor(root, target, model, { settings, signal, emoji }) {
    super();
    this.#emoji = emoji;
    this.settings = settings;
    this.#target = target;
    this.#model = model;
    this.view = new KeysView(root);
    this.trail = new Trail(root);
    const isRepeat = doubleStrikeFilter(settings);
    this.isDoubleStrike = (key) => isRepeat(key.id);
    this.#show("letters");
    followPointers(root, this, signal);
  }

  /** @param {Model} model */
  useModel(model) {
    this.#model = model;
    this.#show("letters");
  }

  /** @param {Target} target */
  typeInto(target) {
    this.#target = target;
    this.#show("letters");
  }

  get canSwipe() {
    return this.settings.get("swipe") && this.#target.swipe !== undefined;
  }

  /** @param {string} plane */
  #show(plane) {
    const built = buildPlane(this.#model.layout, plane);
    this.view.draw(this.#emoji ? built : withoutEmoji(built), this.#model);
    this.showShift();
  }

  showShift() {
    this.#shift.due = this.#target.capitalDue ?? false;
    this.view.showShift(this.#shift.capitals, this.#shift.state === "lock");
  }

  /** @param {(shift: Shift) => void} change */
  changeShift(change) {
    const { state } = this.#shift;
    change(this.#shift);
    this.showShift();
    if (state !== this.#shift.state) this.#target.shift?.(this.#shift.state);
  }

  #useShift() {
    const state = this.#shift.use();
    this.showShift();
    return state;
  }

  /** Does what a key says. @param {Key} key @param {Point} [tap] where the finger landed */
  strike(key, tap) {
    if (this.isDoubleStrike(key)) return;
    switch (key.kind) {
      case "letter":
        return this.#type(key.id, tap);
      case "character":
        return this.#type(key.id);
      case "space":
        return this.#type(" ");
      case "backspace":
        return this.#target.backspace();
      case "enter":
        this.#target.enter();
        return this.#backToLetters();
      case "shift":
        return this.changeShift((shift) => shift.step());
      case "plane":
        return this.#show(key.id);
      case "emoji":
        this.dispatchEvent(new Event("emoji"));
    }
  }

  /** @param {string | undefined} extra chosen by a long press, unless the finger slid away */
  typeExtra(extra) {
    if (extra) this.#type(extra);
  }

  /** @param {string} character @param {Point} [tap] */
  #type(character, tap) {
    this.#target.type(character, { tap, shift: this.#useShift() });
    // Letters come next after a space, an apostrophe or an accented letter.
    if (/[ '’\p{L}]/u.test(character)) this.#backToLetters();
  }

  /** After a word has come from the strip: the letters, without a press of shift left over. */
  startWord() {
    this.#useShift();
    this.#backToLetters();
  }

  #backToLetters() {
    if (this.view.plane.name !== "letters") this.#show("letters");
  }

  /** @param {Point[]} points */
  swipe(points) {
    this.#target.swipe?.(points, { shift: this.#useShift() });
  }

  /** @param {number} stepsRight */
  slideCaret(stepsRight) {
    this.#target.moveCaret?.(this.#model.layout.direction === "rtl" ? -stepsRight : stepsRight);
  }

  /** Skipped while Python is behind, so that deleting stops when the finger lifts. */
  repeatBackspace() {
    if (!this.#target.busy) this.#target.backspace();
  }
}
