// The textarea: reading a window of it, and editing it so that the browser's undo keeps working.

/** @import { Edit, Report, Window } from "./types.js" */

// Python reads 1,000 code points and one word, which are at most twice as many UTF-16 units.
const BEFORE = 2200;
const AFTER = 128;
const REMEMBERED_REPLACEMENTS = 200;

export class Field {
  /** Changes whenever the text does. */
  version = 0;
  /** Whether the `input` event under way comes from this class. */
  editing = false;
  composing = false;

  #textarea;
  #revealCaret;
  /** The text and selection that Python has heard of, or is about to. */
  #known = { text: "", start: 0, end: 0 };
  /** The ranges that we selected only to replace them, and where the caret was. @type {Map<string, number>} */
  #replaced = new Map();

  /** @param {HTMLTextAreaElement} textarea @param {() => void} revealCaret */
  constructor(textarea, revealCaret) {
    this.#revealCaret = revealCaret;
    this.#textarea = textarea;
    this.#remember();
    textarea.addEventListener("input", () => this.version++, { capture: true });
  }

  get text() {
    return this.#known.text;
  }

  get start() {
    return this.#known.start;
  }

  get end() {
    return this.#known.end;
  }

  /** @returns {Window} */
  read() {
    const { text, start, end } = this.#known;
    return [
      text.slice(Math.max(start - BEFORE, 0), start),
      text.slice(start, Math.min(end, start + AFTER)),
      text.slice(end, end + AFTER),
    ];
  }

  /** The selection, if someone else has moved it. */
  jumpedTo() {
    const { selectionStart: start, selectionEnd: end } = this.#textarea;
    return start === this.start && end === this.end ? null : { start, end };
  }

  /** Accept the textarea as it is now, and describe the change as typing at the caret if it can be. @returns {Report} */
  catchUp() {
    const old = this.#known;
    this.#remember();
    const { text, start, end } = this.#known;
    if (start !== end || text.length - end !== old.text.length - old.end) return { type: "moved" };
    const from = Math.min(start, old.start);
    return {
      type: "entered",
      grown: [...text.slice(from, start)].length - [...old.text.slice(from, old.start)].length,
    };
  }

  /** @param {number} start @param {number} [end] */
  select(start, end = start) {
    this.#textarea.setSelectionRange(start, end);
    this.#remember();
    this.#revealCaret();
  }

  /** @param {Edit} edit */
  apply({ text, left, right, apart }) {
    const caret = this.end;
    const start = this.start - left;
    const end = caret + right;
    const isBackspace = !text && left === 1 && !right && !apart;
    this.#edit(() => {
      if (!isBackspace && (left || right)) {
        this.#textarea.setSelectionRange(start, end);
        this.#noteReplaced(start, end, caret);
      } else if (apart) {
        this.#endUndoStep();
      }
      if (!this.#command(text ? "insertText" : "delete", text)) this.#force(text, start, end);
      if (apart) this.#endUndoStep();
    });
  }

  /** @param {string} text */
  insert(text) {
    this.apply({ text, left: 0, right: 0, apart: false });
  }

  /** @param {string} command as `execCommand` names it @returns {Report} */
  run(command) {
    const old = this.#known;
    this.#edit(() => this.#command(command));
    this.#known = old;
    return this.catchUp();
  }

  /** @param {string} text @param {boolean} undoable */
  replaceAll(text, undoable) {
    if (!undoable) this.#edit(() => this.#force(text, 0, this.#textarea.value.length), false);
    else if (text || this.text) this.apply({ text, left: this.start, right: this.text.length - this.end, apart: true });
  }

  /** An undo selects what it brings back, so the next key would wipe out a word that the user never selected. */
  restoreCaretAfterUndo() {
    const caret = this.#replaced.get(`${this.#textarea.selectionStart}-${this.#textarea.selectionEnd}`);
    if (caret !== undefined) this.select(caret);
  }

  /** @param {number} steps in graphemes; negative goes back */
  moveCaret(steps) {
    if (this.start !== this.end) return this.select(steps < 0 ? this.start : this.end);
    const [before, , after] = this.read();
    const graphemes = [...new Intl.Segmenter().segment(steps < 0 ? before.slice(-AFTER) : after)];
    const crossed = steps < 0 ? graphemes.slice(steps) : graphemes.slice(0, steps);
    this.select(this.start + Math.sign(steps) * crossed.reduce((sum, { segment }) => sum + segment.length, 0));
  }

  /** Losing the focus makes an input method commit what it holds; editing under it would double that text. */
  endComposition() {
    if (!this.composing) return;
    this.#textarea.blur();
    this.#textarea.focus({ preventScroll: true });
    this.composing = false;
  }

  /** @param {() => unknown} change @param {boolean} needsFocus */
  #edit(change, needsFocus = true) {
    const focused = document.activeElement;
    const byKeyboard =
      focused !== this.#textarea && focused instanceof HTMLElement && focused.matches(":focus-visible");
    if (needsFocus && focused !== this.#textarea) this.#textarea.focus({ preventScroll: true });
    this.editing = true;
    try {
      change();
    } finally {
      this.editing = false;
    }
    this.#remember();
    this.#revealCaret();
    // Someone who works the page's buttons by keyboard or switch keeps their place among them.
    if (needsFocus && byKeyboard) focused.focus({ preventScroll: true });
  }

  /** @param {string} name @param {string} [text] */
  #command(name, text) {
    // Behind a modal dialog the textarea cannot take the focus, and the command would edit the dialog's field.
    return document.activeElement === this.#textarea && document.execCommand(name, false, text);
  }

  /** Change the text without undo. @param {string} text @param {number} start @param {number} end */
  #force(text, start, end) {
    this.#textarea.setRangeText(text, start, end, "end");
    this.#textarea.dispatchEvent(new InputEvent("input", { bubbles: true }));
  }

  /** Browsers merge edits into one undo step until the selection changes. */
  #endUndoStep() {
    const { selectionStart: start, selectionEnd: end } = this.#textarea;
    this.#textarea.setSelectionRange(Math.max(start - 1, 0), end);
    this.#textarea.setSelectionRange(start, end);
  }

  /** @param {number} start @param {number} end @param {number} caret */
  #noteReplaced(start, end, caret) {
    this.#replaced.set(`${start}-${end}`, caret);
    const [oldest] = this.#replaced.keys();
    if (this.#replaced.size > REMEMBERED_REPLACEMENTS) this.#replaced.delete(oldest);
  }

  #remember() {
    const { value: text, selectionStart: start, selectionEnd: end } = this.#textarea;
    this.#known = { text, start, end };
  }
}
