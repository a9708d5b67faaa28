// Python as its users see it: calls in, answers out, and which model is open.

import { downloadsStored, dropOtherFiles } from "./downloads.js";
import { OWN_MODE, readModel } from "./models.js";
import { Python } from "./python.js";
import { findMode } from "./site.js";

/** @import { Model, ModelBytes, Site, Source } from "./types.js" */

/**
 * The engine's events, and the detail of each.
 * @typedef {object} Events
 * @property {number | null} progress the share downloaded, or null once loading has ended
 * @property {{fresh: boolean}} model a model has opened; `fresh` if in a newly started Python
 * @property {string} fallback why the first mode was opened at the start, and not the chosen one
 * @property {string} failure why Python is not running
 * @property {null} restart Python is starting again after a failure
 */

export class Engine extends EventTarget {
  /** @type {"loading" | "ready" | "failed"} */
  state = "loading";
  /** The open model or, until Python is up, the one that it will open. @type {Model} */
  model;
  /** Resolves at the first successful start. @type {Promise<void>} */
  ready = new Promise((resolve) => this.addEventListener("model", () => resolve(), { once: true }));

  /** @type {Source} */
  #source;
  /** The same with `verify`: after a failure anything kept may be at fault, the snapshot above all. */
  #verified;
  /** What a start opens. */
  #wanted;
  /** @type {Python | undefined} */
  #python;
  /** Settles with the current start. @type {Promise<void>} */
  #started;
  /** @type {(() => void)[]} */
  #waiting = [];
  #failure = new Error();
  #choices = 0;

  /**
   * Starts Python.
   * @param {object} options
   * @param {Site} options.site
   * @param {string} options.storage how the names of its caches begin
   * @param {string} [options.mode] the model to open, if not the site's first
   * @param {string} [options.second] a mode in another language, to open beside it
   * @param {Python} [options.python] one that was started earlier, to save time
   */
  constructor({ site, storage, mode = "", second = "", python }) {
    super();
    this.site = site;
    this.#source = { site, storage };
    this.#verified = { site, storage, verify: true };
    this.model = (findMode(site, mode) ?? site.modes[0]).model;
    this.#wanted = { mode: mode === OWN_MODE ? mode : this.model.mode, second };
    this.#started = this.#start(this.#source, () => python ?? new Python(this.#source)).catch((error) =>
      error.name === "DownloadError" ? this.#fail(error) : this.#startAfresh(),
    );
  }

  /**
   * Call a function of `foreword.page`. Calls are answered in order, and wait while Python loads.
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<any>}
   */
  call(method, params = {}) {
    if (this.state === "loading") {
      return new Promise((resolve) => this.#waiting.push(() => resolve(this.call(method, params))));
    }
    if (!this.#python) return Promise.reject(this.#failure);
    return this.#python.call(method, params);
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => void} listener
   * @returns {() => void} a function that stops listening
   */
  on(type, listener) {
    const withDetail = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(type, withDetail);
    return () => this.removeEventListener(type, withDetail);
  }

  /** Start Python again after a failure. */
  restart() {
    if (this.state !== "failed") return;
    this.state = "loading";
    this.#emit("restart", null);
    this.#started = this.#startAfresh();
  }

  /** Stops Python, once it has started, and frees its memory. */
  async end() {
    await this.#started;
    const reason = new Error("It was stopped.");
    this.#python?.end(reason);
    this.#fail(reason);
  }

  /**
   * Switch to a mode or a model file. If that fails, the current model stays.
   * @param {string | File} choice
   * @param {string} [second] a mode in another language to open beside it, "" for none; by default it stays
   * @returns {Promise<boolean>} false if a later choice has overtaken this one
   */
  async useModel(choice, second = this.#wanted.second) {
    const turn = ++this.#choices;
    await this.#started;
    const beside = this.#usableSecond(choice, second);
    if (this.#python && choice === this.model.mode && beside === this.model.second) {
      this.#wanted.second = second;
      return turn === this.#choices;
    }
    try {
      const models = await this.#read([choice, beside], this.#verified, this.#progress([choice, beside]));
      if (turn !== this.#choices) return false;
      if (!this.#python) throw this.#failure;
      this.model = await this.#open(this.#python, models);
      this.#wanted = { mode: this.model.mode, second };
      this.#emit("model", { fresh: false });
      await downloadsStored();
      return true;
    } finally {
      this.#emit("progress", null);
    }
  }

  /** Resolves once all that this start downloaded or made is stored for the next. */
  async keep() {
    await Promise.allSettled([downloadsStored(), this.#python?.run("keep")]);
  }

  /** Frees the space of earlier releases, where no service worker does. */
  dropOldFiles() {
    return dropOtherFiles(this.#source).catch(() => {}); // storage that fails costs only a download
  }

  async #startAfresh() {
    const start = (/** @type {boolean} */ plain) =>
      this.#start(this.#verified, () => new Python(this.#verified, { plain }));
    // Without its files, or without WebAssembly, a plain start would only hang.
    const isHopeless = (/** @type {Error} */ { name }) => name === "DownloadError" || name === "CompileError";
    await start(false)
      .catch((error) => (isHopeless(error) ? Promise.reject(error) : start(true)))
      .catch((error) => this.#fail(error));
  }

  /** @param {Source} source @param {() => Python} launch */
  async #start(source, launch) {
    const python = launch();
    const { mode } = this.#wanted;
    const second = this.#usableSecond(mode, this.#wanted.second);
    const first = this.site.modes[0].model.mode;
    const { wasm, stdlib, engine } = this.site.python;
    const onBytes = this.#progress([mode, second], wasm.size + stdlib.size + engine.size);
    onBytes(python.unreportedBytes);
    python.onBytes = onBytes;
    const open = async (/** @type {string} */ name, /** @type {string | undefined} */ beside) => {
      const [models, restored] = await Promise.all([this.#read([name, beside], source, onBytes), python.booted]);
      const known = findMode(this.site, name)?.model;
      const modes = models.map((model) => model.mode).join("/");
      if (known && modes === restored) return { ...known, second: beside };
      // The user's own file stays out of the snapshot, which erasing does not touch.
      if (!known) await python.run("snapshot", "");
      const model = await this.#open(python, models);
      await python.run("snapshot", modes);
      return model;
    };
    try {
      this.model = await open(mode, second).catch(async (error) => {
        if (mode === first && !second) throw error;
        await python.booted;
        const model = await (second ? open(mode, undefined) : Promise.reject(error)).catch(() =>
          open(first, undefined),
        );
        this.#emit("fallback", error.message);
        return model;
      });
    } catch (error) {
      python.end(/** @type {Error} */ (error));
      throw error;
    }
    python.onDeath = (error) => this.#fail(error);
    this.#python = python;
    this.#settle("ready", "model", { fresh: true });
  }

  /** The second mode, unless the site lacks it or it adds no language. @param {string | File} choice @param {string} second */
  #usableSecond(choice, second) {
    const language = findMode(this.site, second)?.model.language;
    const own = typeof choice === "string" && findMode(this.site, choice)?.model.language;
    return language && language !== own ? second : undefined;
  }

  /** @param {(string | File | undefined)[]} choices @param {Source} source @param {(bytes: number) => void} onBytes */
  #read(choices, source, onBytes) {
    return Promise.all(choices.flatMap((choice) => (choice ? readModel(choice, source, onBytes) : [])));
  }

  /** @param {Python} python @param {ModelBytes[]} models @returns {Promise<Model>} */
  async #open(python, models) {
    const [mode, second] = models.map((model) => model.mode);
    const described = await python.open(models);
    return { opening: [], ...findMode(this.site, mode)?.model, ...described, mode, second };
  }

  /** @param {Error} error */
  #fail(error) {
    this.#python = undefined;
    this.#failure = error;
    // The last line of a Python traceback says what went wrong.
    this.#settle("failed", "failure", error.message.trim().split("\n").at(-1));
  }

  /**
   * @param {"ready" | "failed"} state
   * @param {string} event
   * @param {unknown} detail
   */
  #settle(state, event, detail) {
    this.state = state;
    this.#emit("progress", null);
    this.#emit(event, detail);
    for (const send of this.#waiting.splice(0)) send();
  }

  /** @param {(string | File | undefined)[]} choices the models to download @param {number} otherBytes */
  #progress(choices, otherBytes = 1) {
    const modes = this.site.modes.filter(({ model }) => choices.includes(model.mode));
    const total = modes.reduce((sum, { file }) => sum + file.size, otherBytes);
    let received = 0;
    this.#emit("progress", 0);
    return (/** @type {number} */ bytes) => {
      received += bytes;
      // A download may outlive the start that it was for.
      if (this.state !== "failed") this.#emit("progress", Math.min(received / total, 1));
    };
  }

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
