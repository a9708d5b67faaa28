// Stores what Python has learned, and keeps tabs in step. The records are opaque here: a snapshot, then
// entries in the order that they were saved. foreword/learning/journal.py says what they mean.

import { storageName } from "../engine/site.js";
import { resultOf, transact } from "./database.js";
import { attempt } from "./health.js";

/** @import { Engine } from "../engine/engine.js" */
/** @typedef {{records: {snapshot?: string, entry?: string}[], position: number}} News */

const SAVE_DELAY_MS = 200;

// A snapshot of a full memory keeps Python busy for a moment, so it waits for a pause in the typing.
const PAUSE_MS = 3000;

/** Fires "change" when Python has taken in stored words. */
export class LearnedStore extends EventTarget {
  #engine;
  #otherTabs = openChannel();
  /** The key of the last record that this Python has seen. */
  #position = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #pythonFailed = false;
  #saveTimer = 0;
  #pauseTimer = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    super();
    this.#engine = engine;
    this.#otherTabs?.addEventListener("message", () => this.save());
    engine.on("failure", () => {
      this.#pythonFailed = true;
    });
    engine.on("model", () => {
      if (this.#pythonFailed) this.#load();
    });
    this.#load();
  }

  /** Saves shortly, together with whatever else has changed by then. */
  saveSoon() {
    this.#saveTimer ||= window.setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  /** Call on each key, to put off heavy work. */
  noteActivity() {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = window.setTimeout(() => this.#enqueue(() => this.#exchange(true)), PAUSE_MS);
  }

  /** Takes in what other tabs saved, and saves what is new here. @returns {Promise<boolean>} whether that worked */
  save() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = 0;
    return this.#enqueue(() => this.#exchange(false));
  }

  /** Reads while Python starts, so that the words are next in its queue. */
  #load() {
    this.#enqueue(async () => {
      this.#pythonFailed = false;
      this.#position = 0;
      const news = await transact("learned", "readonly", (store) => this.#news(store));
      if (news) await this.#takeIn(news);
    });
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    // Without Python nothing is learned, and the status line already says so.
    const unlessFailed = () => work().catch((error) => (this.#pythonFailed ? undefined : Promise.reject(error)));
    const done = this.#queue.then(() => attempt("learned", unlessFailed, () => this.save()));
    this.#queue = done;
    return done;
  }

  /** @param {boolean} idle */
  async #exchange(idle) {
    if (this.#pythonFailed) return;
    const { serial, entry, snapshot } = await this.#engine.call("unsaved_changes", { idle });
    const record = snapshot ? { snapshot } : entry && { entry };
    let position = this.#position;
    // Looking and writing are one transaction: a snapshot never replaces a record that it lacks.
    const news = await transact("learned", record ? "readwrite" : "readonly", async (store) => {
      const found = await this.#news(store);
      if (found || !record) return found;
      if (snapshot) store.clear();
      position = Number(await resultOf(store.add(record)));
      return undefined;
    });
    if (news) {
      await this.#takeIn(news);
      await this.#exchange(idle);
    } else if (record && !this.#pythonFailed) {
      this.#position = position;
      this.#otherTabs?.postMessage("saved");
      await this.#engine.call("mark_saved", { serial, snapshot: Boolean(snapshot) });
    }
  }

  /** @param {IDBObjectStore} store @returns {Promise<News | undefined>} */
  async #news(store) {
    const unseen = IDBKeyRange.lowerBound(this.#position, true);
    const [records, keys] = await Promise.all([resultOf(store.getAll(unseen)), resultOf(store.getAllKeys(unseen))]);
    return records.length ? { records, position: Number(keys.at(-1)) } : undefined;
  }

  /** @param {News} news */
  async #takeIn({ records, position }) {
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

function openChannel() {
  try {
    return new BroadcastChannel(storageName("learned"));
  } catch {
    return undefined; // a browser that refuses storage may refuse this too
  }
}
