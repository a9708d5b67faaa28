// What can be done to the text: each as a request to Python, and as it is done plainly without Python.

/** @import { Field } from "./field.js" */
/** @import { Action } from "./queue.js" */
/** @import { Offer, Point, Report, Shift } from "./types.js" */

/** @type {Report} */
const MOVED = { type: "moved" };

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
    return { plain: () => this.#field.run(name) };
  }

  /** @param {"undo" | "redo"} direction @returns {Action} */
  history(direction) {
    const plain = () => {
      this.#field.run(direction);
      if (direction === "undo") this.#field.restoreCaretAfterUndo();
      return /** @type {Report} */ ({ type: "undone" });
    };
    return { plain };
  }

  /** @param {number} steps @returns {Action} */
  moveCaret(steps) {
    return this.#untyped(() => this.#field.moveCaret(steps));
  }

  /** @returns {Action} */
  selectAll() {
    return this.#untyped(() => this.#field.select(0, this.#field.text.length));
  }

  /** @param {Parameters<Selection["modify"]>} how @returns {Action} */
  modifySelection(...how) {
    return this.#untyped(() => {
      getSelection()?.modify(...how);
      this.#field.catchUp();
    });
  }

  /** @param {() => unknown} change @returns {Action} */
  #untyped(change) {
    const plain = () => {
      change();
      return MOVED;
    };
    return { plain };
  }
}
