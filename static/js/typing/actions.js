// What can be done to the text: each as a request to Python, and as it is done plainly without Python.

/** @import { Field } from "./field.js" */
/** @import { Action } from "./queue.js" */
/** @import { Offer, Point, Report, Shift } from "./types.js" */

export class Actions {
  #field;

  /** @param {Field} field */
  constructor(field) {
    this.#field = field;
  }

  /**
   * @param {string} char
   * @param {{tap?: Point | null, shift?: Shift, onScreen?: boolean}} [how]
   * @returns {Action}
   */
  key(char, { tap, shift = "auto", onScreen = false } = {}) {
    return {
      request: { type: "key", char, tap, shift, on_screen: onScreen },
      ...this.#untyped(() => {
        const capital = shift === "auto" ? onScreen && !this.#field.text : shift !== "off";
        this.#field.insert(capital && char !== "ß" ? char.toUpperCase() : char);
      }),
    };
  }

  /** @returns {Action} */
  backspace() {
    return { request: { type: "backspace" }, ...this.command("delete") };
  }

  /** @param {Point[]} points @param {Shift} shift @returns {Action} */
  swipe(points, shift) {
    return { request: { type: "swipe", points, shift }, plain: () => undefined };
  }

  /** Without Python, the only suggestions are the opening ones. @param {Offer} offer @returns {Action} */
  pick({ text, kind }) {
    return {
      request: { type: "pick", text, kind },
      ...this.#untyped(() => this.#field.text || this.#field.insert(`${text} `)),
    };
  }

  /** @param {number} slot @param {Offer | undefined} shown @returns {Action} */
  accept(slot, shown) {
    return { plain: shown ? this.pick(shown).plain : () => undefined, request: { type: "accept", slot } };
  }

  /** Text that the user did not type, and that is not learned. @param {string} text @returns {Action} */
  insert(text) {
    return this.#untyped(() => text && this.#field.insert(text));
  }

  /** @param {string} name as `execCommand` has it @returns {Action} */
  command(name) {
    return this.#reporting(() => this.#field.run(name));
  }

  /** @param {"undo" | "redo"} direction @returns {Action} */
  history(direction) {
    return this.#reporting(() => {
      this.#field.run(direction);
      if (direction === "undo") this.#field.restoreCaretAfterUndo();
      return { type: "undone" };
    });
  }

  /** @param {number} steps @returns {Action} */
  moveCaret(steps) {
    return this.#untyped(() => this.#field.moveCaret(steps));
  }

  /** @returns {Action} */
  selectAll() {
    return this.#untyped(() => this.#field.select(0, this.#field.text.length));
  }

  /** Null in Firefox, where `modify` does not reach into a textarea. @param {Parameters<Selection["modify"]>} how */
  modifySelection(...how) {
    if (navigator.userAgent.includes("Firefox/")) return null;
    return this.#untyped(() => {
      getSelection()?.modify(...how);
      this.#field.catchUp();
    });
  }

  /** @param {() => unknown} change @returns {Action} */
  #untyped(change) {
    return this.#reporting(() => {
      change();
      return { type: "moved" };
    });
  }

  /** As with the browser's own keys, one that changes nothing goes unreported. @param {() => Report} change */
  #reporting(change) {
    const field = this.#field;
    const plain = () => {
      const { version, start, end } = field;
      const report = change();
      return version === field.version && start === field.start && end === field.end ? undefined : report;
    };
    return { plain };
  }
}
