// Stores what Python has learned, and keeps tabs in step. The records are opaque here: a snapshot, then
// entries in the order that they were saved. foreword/learning/journal.py says what they mean.

import { resultOf } from "./database.js";

/** @import { Database } from "./database.js" */
/** @import { Engine } from "./engine.js" */
/** @typedef {(part: string, save: () => Promise<unknown>, retry: () => unknown) => Promise<boolean>} Attempt */
/** @typedef {{records: {snapshot?: string, entry?: string}[], position: number}} Unseen */

const SAVE_DELAY_MS = 200;

// A snapshot of a full memory keeps Python busy for a moment, so it waits for a pause in the typing.
const PAUSE_MS = 3000;

/** What fails to be saved now goes with the next save. @type {Attempt} */
const tryOnce = (_part, save) =>
  save().then(
    () => true,
    () => false,
  );

/** Fires "change" when Python has taken in stored words. */
export class LearnedStore extends EventTarget {
  #engine;
  #database;
  #attempt;
  #otherTabs;
  /** The key of the last record that this Python has seen. */
  #position = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #pythonFailed = false;
  #saveTimer = 0;
  #pauseTimer = 0;

  /**
   * @param {Engine} engine
   * @param {{database: Database, attempt?: Attempt}} options `attempt` runs each save, and deals with its failure
   */
  constructor(engine, { database, attempt = tryOnce }) {
    super();
    this.#engine = engine;
    this.#database = database;
    this.#attempt = attempt;
    this.#otherTabs = openChannel(`${database.name}:learned`);
    this.#otherTabs?.addEventListener("message", () => this.save());
    engine.on("failure", () => {
      this.#pythonFailed = true;
    });
    engine.on("model", () => {
      if (this.#pythonFailed) this.#load();
    });
    this.#load();
  }

  /**
   * Learns from what the editor has committed, and saves shortly.
   * @param {object} commit
   * @returns {Promise<number>} about how many words are learned in all, or 0 if none was now
   */
  async learn(commit) {
    this.noteActivity();
    // It fails only with Python itself, which the engine reports.
    const count = await this.#engine.call("learn", commit).catch(() => 0);
    // A hidden page may be ended before a timer fires.
    if (count && document.hidden) this.save();
    else if (count) this.#saveTimer ||= self.setTimeout(() => this.save(), SAVE_DELAY_MS);
    return count;
  }

  /** Call on each key, to put off heavy work. */
  noteActivity() {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = self.setTimeout(() => this.#enqueue(() => this.#sync(true)), PAUSE_MS);
  }

  /** Takes in what other tabs saved, and saves what is new here. @returns {Promise<boolean>} whether that worked */
  save() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = 0;
    return this.#enqueue(() => this.#sync(false));
  }

  /** Reads while Python starts, so that the words are next in its queue. */
  #load() {
    this.#enqueue(async () => {
      this.#pythonFailed = false;
      this.#position = 0;
      const unseen = await this.#database.transact("learned", "readonly", (store) => this.#readUnseen(store));
      if (unseen) await this.#replay(unseen);
    });
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    // Without Python nothing is learned, and the status line already says so.
    const unlessFailed = () => work().catch((error) => (this.#pythonFailed ? undefined : Promise.reject(error)));
    const done = this.#queue.then(() => this.#attempt("learned", unlessFailed, () => this.save()));
    this.#queue = done;
    return done;
  }

  /** @param {boolean} idle */
  async #sync(idle) {
    if (this.#pythonFailed) return;
    const { serial, entry, snapshot } = await this.#engine.call("unsaved_changes", { idle });
    const record = snapshot ? { snapshot } : entry && { entry };
    let position = this.#position;
    // Looking and writing are one transaction: a snapshot never replaces a record that it lacks.
    const unseen = await this.#database.transact("learned", record ? "readwrite" : "readonly", async (store) => {
      const found = await this.#readUnseen(store);
      if (found || !record) return found;
      if (snapshot) store.clear();
      position = Number(await resultOf(store.add(record)));
      return undefined;
    });
    if (unseen) {
      await this.#replay(unseen);
      await this.#sync(idle);
    } else if (record && !this.#pythonFailed) {
      this.#position = position;
      this.#otherTabs?.postMessage("saved");
      await this.#engine.call("mark_saved", { serial, snapshot: Boolean(snapshot) });
    }
  }

  /** @param {IDBObjectStore} store @returns {Promise<Unseen | undefined>} */
  async #readUnseen(store) {
    const range = IDBKeyRange.lowerBound(this.#position, true);
    const [records, keys] = await Promise.all([resultOf(store.getAll(range)), resultOf(store.getAllKeys(range))]);
    return records.length ? { records, position: Number(keys.at(-1)) } : undefined;
  }

  /** @param {Unseen} unseen */
  async #replay({ records, position }) {
    const { snapshot } = records[0];
    const entries = records.flatMap((record) => record.entry ?? []);
    try {
      await (snapshot
        ? this.#engine.call("load_memory", { snapshot, entries })
        : this.#engine.call("replay_entries", { entries }));
    } catch (error) {
      const why = `The stored words are kept, but cannot be read. ${/** @type {Error} */ (error).message}`;
      throw new DOMException(why, "UnreadableError");
    }
    this.#position = position;
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {string} name */
function openChannel(name) {
  try {
    return new BroadcastChannel(name);
  } catch {
    return undefined; // a browser that refuses storage may refuse this too
  }
}
