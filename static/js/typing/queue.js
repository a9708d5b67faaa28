// Keeps everything that touches the text in the order it happened, with one request to Python in flight.

/** @import { Engine } from "../engine/engine.js" */
/** @import { Field } from "./field.js" */
/** @import { Reply, Report, Request, Window } from "./types.js" */

/**
 * Something that is yet to be done to the text. Without a request, or without Python, `plain` does it.
 * @typedef {object} Action
 * @property {Request} [request]
 * @property {() => Report | undefined} plain
 * @property {{start: number, end: number}} [selection] offsets that `plain` needs, kept true as the text changes
 * @property {boolean} [secret] whether it was made in private
 */

export class Queue {
  /** Whether text typed from now on is kept from learning. */
  secret = false;

  #engine;
  #field;
  #onReply;
  #up = false;
  /** The first stays here until its edit is in the text. @type {Action[]} */
  #actions = [];
  /** These describe the past, so they go before any action. @type {{event: Report, field: Window, secret: boolean}[]} */
  #reports = [];
  #asking = false;
  #advancing = false;
  #viewIsStale = false;
  /** @type {(() => void)[]} */
  #whenSettled = [];

  /**
   * @param {Engine} engine
   * @param {Field} field
   * @param {(reply: Reply, secret: boolean) => void} onReply
   */
  constructor(engine, field, onReply) {
    this.#engine = engine;
    this.#field = field;
    this.#onReply = onReply;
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
    this.#actions.push({ secret: this.secret, ...action });
    this.#advance();
  }

  /** @param {Report} event @param {boolean} secret */
  report(event, secret = this.secret) {
    if (!this.#up) return;
    // While an arrow key is held down, only the caret's last place matters.
    const last = this.#reports.at(-1);
    const repeats = last?.event.type === event.type && (event.type === "moved" || event.type === "look");
    if (repeats) last.field = this.#field.read();
    else this.#reports.push({ event, field: this.#field.read(), secret });
    this.#advance();
  }

  /** A click in the text waits its turn, so that the keys before it still land where they were typed. */
  noticeCaret() {
    const selection = this.#field.jumpedTo();
    if (!selection || this.#field.editing) return;
    if (!this.busy) {
      this.#field.catchUp();
      return this.report({ type: "moved" });
    }
    this.#field.select(this.#field.start, this.#field.end);
    const plain = () => {
      this.#field.select(selection.start, selection.end);
      return /** @type {Report} */ ({ type: "moved" });
    };
    this.#actions.push({ plain, selection, secret: this.secret });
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
        if (report) this.report(report, action.secret);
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
    const { event, field } = report ?? { event: action?.request, field: this.#field.read() };
    const isLast = this.#reports.length + this.#actions.length === (action ? 1 : 0);
    const version = this.#field.version;
    this.#asking = true;
    // A key's edit comes back first, so that it shows without waiting for the suggestions.
    const stepping = this.#call("step", { field, event, quiet: Boolean(action) || !isLast });
    const viewing = action && isLast ? this.#call("view") : null;
    /** @type {Reply | null} */
    const reply = await stepping;
    this.#viewIsStale = reply ? !reply.view : !isLast;
    try {
      if (!action) reply && this.#onReply(reply, report?.secret ?? true);
      // If a script has changed the text meanwhile, the action stays first and is asked about again.
      else if (action === this.#actions[0] && version === this.#field.version) {
        this.#finish(action, reply);
        if (reply && viewing) await this.#show(viewing);
      }
    } finally {
      this.#asking = false;
      this.#advance();
    }
  }

  /** @param {Promise<Reply["view"]>} viewing */
  async #show(viewing) {
    const view = await viewing;
    this.#viewIsStale = !view;
    this.#onReply({ edit: null, erase: false, saved: 0, commit: null, view }, true);
  }

  /** Answers null if the call fails. @param {string} method @param {object} [params] */
  #call(method, params) {
    return this.#engine.call(method, params).catch((error) => {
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
    this.noticeCaret();
    const { start, text } = this.#field;
    this.#advancing = true;
    try {
      if (reply.edit) this.#field.apply(reply.edit);
      if (reply.erase) this.report(this.#field.run("delete"), action.secret);
    } finally {
      this.#actions.shift();
      this.#advancing = false;
    }
    this.#shiftSelections(start, this.#field.text.length - text.length);
    this.#onReply(reply, action.secret ?? true);
  }

  /** @param {number} from @param {number} by */
  #shiftSelections(from, by) {
    for (const { selection } of this.#actions) {
      if (selection && selection.start >= from) selection.start += by;
      if (selection && selection.end >= from) selection.end += by;
    }
  }
}
