// Picking with the keys 1 to 5. A digit that opens a word may turn out to be a number, and its pick is then taken back.

/** @import { Snapshot } from "./types.js" */
/** @import { Parts } from "./typing.js" */
/**
 * The keys since a digit picked a word, when that digit was pressed, and the text before it.
 * @typedef {{typed: string, time: number, earlier?: Snapshot}} Run
 */

export const NUMBER_KEYS = ["1", "2", "3", "4", "5"];

/** Nobody reads new suggestions and picks one this quickly. */
const NUMBER_PACE_MS = 600;
const IN_NUMBER = /\d[.,:/-]?$/;
/** Keys that may still become a number: "2", "2." or "2n". */
const UNDECIDED = /^\d+([.,:]|\p{L}+)?$/u;
/** Keys that are a number, once the last has shown it: "25", "2.5", "2 " or "2%". */
const NUMBER = /^\d+([.,:]?\d|[ %/-])$/;
const WITH_ENDING = /^\d+(\p{L}+)[ .,:;!?)/\n-]$/u;

export class NumberKeys {
  #parts;
  /** The last two characters before the caret, for when they have yet to reach the text. */
  #lastTyped = "";
  /** @type {Run | undefined} */
  #run;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Something other than a key came between. */
  reset() {
    this.#lastTyped = "";
    this.#run = undefined;
  }

  /** Follows every key. @param {KeyboardEvent} event @param {number} slots @returns {number} the slot to pick, or -1 */
  slotOf({ key, code, location, timeStamp }, slots) {
    const { field, queue } = this.#parts;
    const run = this.#run;
    const before = queue.busy ? this.#lastTyped : field.read().field[0].slice(-2);
    const slot = location === 0 && code.startsWith("Digit") ? NUMBER_KEYS.indexOf(key) : -1;
    const isInWord = /\p{L}$/u.test(before);
    const afterPause = run && /\d$/.test(run.typed) && timeStamp - run.time > NUMBER_PACE_MS;

    if (slot >= 0 && slot < slots && !IN_NUMBER.test(before) && (!run || isInWord || afterPause)) {
      if (isInWord && !afterPause) this.#run = undefined;
      else this.#notePick(key, timeStamp);
      this.#lastTyped = "";
      return slot;
    }
    this.#lastTyped = (before + (key.length === 1 ? key : " ")).slice(-2);
    if (run) this.#extend(run, key);
    return -1;
  }

  /** @param {string} key @param {number} time */
  #notePick(key, time) {
    const { field, queue } = this.#parts;
    this.#run ??= { typed: "", time };
    const run = this.#run;
    run.typed += key;
    run.time = time;
    const plain = () => {
      run.earlier ??= field.snapshot;
      return undefined;
    };
    queue.add({ plain });
  }

  /** Takes the picks back if this key makes their digits a number. @param {Run} run @param {string} key */
  #extend(run, key) {
    const { field, queue, actions, engine } = this.#parts;
    const keys = run.typed + (key === "Enter" ? "\n" : key);
    const ending = WITH_ENDING.exec(keys)?.[1].toLowerCase() ?? "";
    const isNumber = NUMBER.test(keys) || engine.model.numberEndings?.includes(ending);
    if (isNumber) queue.add(actions.retype(() => run.earlier ?? field.snapshot, run.typed));
    this.#run = !isNumber && key.length === 1 && UNDECIDED.test(keys) ? Object.assign(run, { typed: keys }) : undefined;
  }
}
