// Keeps everything that touches the text in the order it happened, with one request to Python in flight.

/** @import { Field } from "./field.js" */
/** @import { Reply, Report, Request, Snapshot, View } from "./types.js" */

/**
 * Something that is yet to be done to the text. Without a request, or without Python, `plain` does it.
 * @typedef {object} Action
 * @property {Request} [request]
 * @property {() => Report | undefined} plain
 * @property {{start: number, end: number}} [selection] offsets that `plain` needs, kept true as the text changes
 * @property {boolean} [isPrivate] whether it was made in private
 */

export class Queue {
  /** Whether text typed from now on is kept from learning. */
  isPrivate = false;

  #python;
  #field;
  #listeners;
  #up = false;
  /** The first stays here until its edit is in the text. @type {Action[]} */
  #actions = [];
  /**
   * These describe the past, so they go before any action.
   * @type {{event: Report, seen: ReturnType<Field["read"]>, snapshot: Snapshot, isPrivate: boolean}[]}
   */
  #reports = [];
  #asking = false;
  #advancing = false;
  #viewIsStale = false;
  /** @type {(() => void)[]} */
  #whenSettled = [];

  /**
   * @param {(method: string, params?: object) => Promise<any>} python
   * @param {Field} field
   * @param {{onReply: (reply: Reply, isPrivate: boolean) => void, onView: (view: View) => void, onJump: () => void}} listeners
   */
  constructor(python, field, listeners) {
    this.#python = python;
    this.#field = field;
    this.#listeners = listeners;
  }

  /** Whether Python is answering. */
  get up() {
    return this.#up;
  }

  set up(up) {
    this.#up = up;
    if (!up) this.#reports = [];
    this.#viewIsStale = up;
    this.#advance();
  }

  /** Whether some key has yet to reach the text. */
  get busy() {
    return this.#actions.length > 0;
  }

  /** Whether the last suggestions are those for the text as it is. */
  get idle() {
    return !this.busy && !this.#reports.length && !this.#viewIsStale;
  }

  /** Resolves once every key is in the text, and Python has heard of it. @returns {Promise<void>} */
  settled() {
    return new Promise((resolve) => {
      this.#whenSettled.push(resolve);
      this.#advance();
    });
  }

  /** @param {Action} action */
  add(action) {
    this.noticeCaret();
    this.#actions.push({ isPrivate: this.isPrivate, ...action });
    this.#advance();
  }

  /** @param {Report} event @param {boolean} isPrivate */
  report(event, isPrivate = this.isPrivate) {
    if (!this.#up) return;
    // While an arrow key is held down, only the caret's last place matters.
    const last = this.#reports.at(-1);
    const repeats = last?.event.type === event.type && (event.type === "moved" || event.type === "look");
    const now = { seen: this.#field.read(), snapshot: this.#field.snapshot };
    if (repeats) Object.assign(last, now);
    else this.#reports.push({ event, isPrivate, ...now });
    this.#advance();
  }

  /** A click in the text waits its turn, so that the keys before it still land where they were typed. */
  noticeCaret() {
    if (this.#field.editing) return;
    const { changed, selection } = this.#field.drift();
    if (!selection) return;
    this.#listeners.onJump();
    if (changed || !this.busy) {
      this.#field.catchUp("step");
      return this.report({ type: "moved" });
    }
    this.#field.select(this.#field.start, this.#field.end);
    const plain = () => {
      this.#field.select(selection.start, selection.end);
      return /** @type {Report} */ ({ type: "moved" });
    };
    this.#actions.push({ plain, selection, isPrivate: this.isPrivate });
  }

  /** Put the waiting keys in as they are, because the browser is about to make a change that cannot wait. */
  drain() {
    if (!this.busy) return;
    for (const action of this.#actions.splice(0)) action.plain();
    this.report({ type: "moved" });
  }

  #advance() {
    if (this.#advancing) return;
    this.#advancing = true;
    try {
      while (this.busy && !(this.#up && this.#actions[0].request)) {
        const [action] = this.#actions.splice(0, 1);
        const report = action.plain();
        if (report) this.report(report, action.isPrivate);
      }
      if (this.#viewIsStale && !this.#asking && !this.busy && !this.#reports.length) this.report({ type: "look" });
    } finally {
      this.#advancing = false;
    }
    if (this.#asking) return;
    if (this.#reports.length || this.busy) this.#ask();
    else for (const resolve of this.#whenSettled.splice(0)) resolve();
  }

  async #ask() {
    const report = this.#reports.shift();
    const action = report ? null : this.#actions[0];
    const { event, seen } = report ?? { event: action?.request, seen: this.#field.read() };
    const isLast = this.#reports.length + this.#actions.length === (action ? 1 : 0);
    const version = this.#field.version;
    this.#asking = true;
    this.#viewIsStale = true;
    // A key's edit comes back first, so that it shows without waiting for the suggestions.
    const stepping = this.#call("step", { ...seen, event, quiet: Boolean(action) || !isLast });
    const viewing = action && isLast ? this.#call("view") : null;
    /** @type {Reply | null} */
    const reply = await stepping;
    this.#viewIsStale = this.#up && (reply ? !reply.view : !isLast);
    try {
      if (reply && (action || reply.edit)) this.noticeCaret();
      if (report) {
        if (reply) this.#follow(report, reply);
      } else if (action === this.#actions[0] && version === this.#field.version) {
        this.#finish(action, reply);
        if (reply && viewing) this.#show(await viewing);
      } else if (reply) {
        // The text changed meanwhile, so Python's edit was never made. An action that still waits is asked about again.
        this.report({ type: "moved" });
      }
    } finally {
      this.#asking = false;
      this.#advance();
    }
  }

  /** @param {View | null} view */
  #show(view) {
    this.#viewIsStale = this.#up && !view;
    if (view) this.#listeners.onView(view);
  }

  /**
   * A key that the browser has entered may still call for an edit, as a shortcut's space does. That is made only
   * if nothing has happened since.
   * @param {{snapshot: Snapshot, isPrivate: boolean}} report @param {Reply} reply
   */
  #follow({ snapshot, isPrivate }, reply) {
    const field = this.#field;
    const unchanged = snapshot.text === field.text && snapshot.start === field.start && snapshot.end === field.end;
    if (reply.edit && (!unchanged || field.composing)) return this.report({ type: "moved" });
    if (reply.edit) field.apply(reply.edit, reply.marks);
    else if (unchanged) field.mark(reply.marks);
    this.#listeners.onReply(reply, isPrivate);
    if (reply.view) this.#listeners.onView(reply.view);
  }

  /** Answers null if the call fails. @param {string} method @param {object} [params] */
  #call(method, params) {
    return this.#python(method, params).catch((error) => {
      if (this.#up) console.error(error);
      return null;
    });
  }

  /** @param {Action} action @param {Reply | null} reply */
  #finish(action, reply) {
    if (!reply) {
      action.request = undefined;
      return;
    }
    const { start, text } = this.#field;
    this.#advancing = true;
    try {
      if (reply.edit) this.#field.apply(reply.edit, reply.marks);
      else this.#field.mark(reply.marks);
      if (reply.erase) this.report(this.#field.run("delete"), action.isPrivate);
    } finally {
      this.#actions.shift();
      this.#advancing = false;
    }
    this.#shiftSelections(start, this.#field.text.length - text.length);
    this.#listeners.onReply(reply, action.isPrivate ?? true);
  }

  /** @param {number} from @param {number} by */
  #shiftSelections(from, by) {
    for (const { selection } of this.#actions) {
      if (selection && selection.start >= from) selection.start += by;
      if (selection && selection.end >= from) selection.end += by;
    }
  }
}
