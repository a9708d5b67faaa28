// Python as the rest of the page sees it: calls in, answers out, and which model is open.

import { settings } from "../settings.js";
import { downloadsStored } from "./downloads.js";
import { earlyPython } from "./head-start.js";
import { findMode, keepOwnModel, OWN_MODE, readModel } from "./models.js";
import { Python } from "./python.js";
import { SOURCE, site } from "./site.js";

/** @import { Model, Source } from "./types.js" */

/**
 * The engine's events, and the detail of each.
 * @typedef {object} Events
 * @property {number | null} progress the share downloaded, or null once loading has ended
 * @property {{fresh: boolean}} model a model has opened; `fresh` if in a newly started Python
 * @property {string} fallback why the first mode was opened at the start, and not the chosen one
 * @property {string} failure why Python is not running
 */

// After a failure anything kept from an earlier visit may be at fault, the snapshot above all.
const DOUBTED = { ...SOURCE, verify: true };
const FIRST_MODE = site.modes[0].model.mode;

export const startEngine = () => new Engine();

export class Engine extends EventTarget {
  /** @type {"loading" | "ready" | "failed"} */
  state = "loading";
  /** The open model or, until Python is up, the one that it will open. @type {Model} */
  model = (findMode(settings.get("mode")) ?? site.modes[0]).model;
  /** Resolves at the first successful start. @type {Promise<void>} */
  ready = new Promise((resolve) => this.addEventListener("model", () => resolve(), { once: true }));

  /** @type {Python | undefined} */
  #python;
  /** Settles with the current start. @type {Promise<void>} */
  #started;
  /** @type {(() => void)[]} */
  #waiting = [];
  #failure = new Error();
  #choices = 0;

  constructor() {
    super();
    this.#started = this.#start(earlyPython, SOURCE)
      .catch((error) =>
        error.name === "DownloadError" ? Promise.reject(error) : this.#start(new Python(DOUBTED), DOUBTED),
      )
      .catch((error) => this.#fail(error));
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
    return this.#python.run("call", JSON.stringify({ method, params })).then(resultOf);
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => void} listener
   */
  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** Start Python again after a failure. */
  restart() {
    this.state = "loading";
    document.documentElement.dataset.engine = "loading";
    this.#started = this.#start(new Python(DOUBTED), DOUBTED).catch((error) => this.#fail(error));
  }

  /**
   * Switch to a mode or a model file. If that fails, the current model stays. The last choice wins.
   * @param {string | File} choice
   */
  async useModel(choice) {
    const turn = ++this.#choices;
    await this.#started;
    const size = (typeof choice === "string" && findMode(choice)?.file.size) || 1;
    try {
      const read = await readModel(choice, DOUBTED, this.#progress(size));
      if (turn !== this.#choices) return;
      if (!this.#python) throw this.#failure;
      this.model = await openModel(this.#python, read);
      this.#emit("model", { fresh: false });
      await downloadsStored();
      const lasts = !(choice instanceof File) || (!settings.get("private") && (await keepOwnModel(choice)));
      if (lasts) settings.set("mode", this.model.mode);
    } finally {
      this.#emit("progress", null);
    }
  }

  /** Resolves once all that this start downloaded or made is stored for the next. */
  async keep() {
    await Promise.allSettled([downloadsStored(), this.#python?.run("keep")]);
  }

  /**
   * @param {Python} python
   * @param {Source} source
   */
  async #start(python, source) {
    const saved = settings.get("mode");
    const mode = saved === OWN_MODE || findMode(saved) ? saved : FIRST_MODE;
    const { wasm, stdlib, engine } = site.python;
    const onBytes = this.#progress(wasm.size + stdlib.size + engine.size + (findMode(mode)?.file.size ?? 0));
    onBytes(python.unreportedBytes);
    python.onBytes = onBytes;
    const open = async (/** @type {string} */ name) => {
      const [read, restoredMode] = await Promise.all([readModel(name, source, onBytes), python.booted]);
      const known = findMode(name)?.model;
      if (known && name === restoredMode) return known;
      // The user's own file stays out of the snapshot, which erasing does not touch.
      if (!known) await python.run("snapshot", "");
      const model = await openModel(python, read);
      await python.run("snapshot", name);
      return model;
    };
    try {
      this.model = await open(mode).catch(async (error) => {
        if (mode === FIRST_MODE) throw error;
        const model = await open(FIRST_MODE);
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

  /** @param {Error} error */
  #fail(error) {
    this.#python = undefined;
    this.#failure = error;
    document.documentElement.dataset.engine = "failed";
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

  /** @param {number} total */
  #progress(total) {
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

/**
 * @param {Python} python
 * @param {{mode: string, name: string, bytes: ArrayBuffer}} read
 * @returns {Promise<Model>}
 */
async function openModel(python, { mode, name, bytes }) {
  const described = resultOf(await python.run("open", { name, bytes }, [bytes]));
  return { opening: [], ...findMode(mode)?.model, ...described, mode };
}

/** @param {string} answer */
function resultOf(answer) {
  const { result, error } = JSON.parse(answer);
  if (error !== undefined) throw new Error(error);
  return result;
}
