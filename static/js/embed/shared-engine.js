// One Python for all of a host page's fields. It runs while anyone uses it, and has one model open at a time.

import { Database } from "../engine/database.js";
import { Engine } from "../engine/engine.js";
import { LearnedStore } from "../engine/learned.js";
import { fetchSite, findMode, modeForLanguage } from "../engine/site.js";

/** @import { Site } from "../engine/types.js" */
/** @import { Commit, Engine as FieldEngine } from "../field/types.js" */
/** @typedef {{engine: Engine, lifetime: AbortController, store?: LearnedStore}} Running */

export class SharedEngine {
  /** @type {Promise<SharedEngine> | undefined} */
  static #instance;

  #site;
  /** @type {Running | undefined} */
  #running;
  /** A signal for each user, which aborts when it leaves; `undefined` for one that never does. @type {Set<AbortSignal | undefined>} */
  #users = new Set();
  /** The mode of the field that last had the focus. */
  #focused = "";
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {URL} description */
  static get(description) {
    SharedEngine.#instance ??= fetchSite(description).then(
      (site) => new SharedEngine(site),
      (error) => {
        SharedEngine.#instance = undefined; // the next focus tries again
        throw error;
      },
    );
    return SharedEngine.#instance;
  }

  /** @param {Site} site */
  constructor(site) {
    this.#site = site;
  }

  /** @param {string | undefined} model as the host named it @param {string} language the field's */
  modeFor(model, language) {
    const names = this.#site.modes.map((mode) => mode.model.mode);
    if (model && !names.includes(model)) throw new Error(`There is no model “${model}”, only ${names.join(", ")}.`);
    return model || (modeForLanguage(this.#site, [language]) ?? names[0]);
  }

  /**
   * The engine as a field in this mode sees it: ready only while its own model is open, so that no word is
   * corrected into another language.
   * @param {string} mode @param {AbortSignal} [lifetime] @returns {FieldEngine}
   */
  join(mode, lifetime) {
    this.#running ??= this.#start(mode);
    const { engine } = this.#running;
    if (!this.#users.has(lifetime)) lifetime?.addEventListener("abort", () => this.#leave(lifetime));
    this.#users.add(lifetime);
    return {
      get state() {
        return engine.state === "ready" && engine.model.mode !== mode ? "loading" : engine.state;
      },
      model: (findMode(this.#site, mode) ?? engine).model,
      call: engine.call.bind(engine),
      on: engine.on.bind(engine),
    };
  }

  /** Nothing is stored or read until a field asks for this. Call it after `join`. */
  learner() {
    const running = /** @type {Running} */ (this.#running);
    running.store ??= new LearnedStore(running.engine, { database: new Database(`${this.#storage}personal`) });
    const { store } = running;
    return (/** @type {Commit} */ commit) => store.learn(commit);
  }

  /** Opens a field's model. @param {string} mode */
  focus(mode) {
    this.#focused = mode;
    return this.#inTurn(mode, () => {});
  }

  /** @param {string} mode @param {string} method @param {object} params */
  call(mode, method, params) {
    const answer = this.#inTurn(mode, (engine) => engine.call(method, params));
    if (this.#focused && this.#focused !== mode) this.focus(this.#focused).catch(() => {});
    return answer;
  }

  /** Apart from the pad's, where the host is the pad's own site. */
  get #storage() {
    return `foreword-embed:${this.#site.root}:`;
  }

  /** @param {string} mode @param {(engine: Engine) => any} work */
  #inTurn(mode, work) {
    const done = this.#turn.then(async () => {
      const engine = this.#running?.engine;
      if (!engine) return undefined;
      // After a failure, a call says why without another download.
      await (engine.state === "failed" ? engine.call("prepare") : engine.useModel(mode));
      return work(engine);
    });
    this.#turn = done.catch(() => {});
    return done;
  }

  /** @param {string} mode */
  #start(mode) {
    const engine = new Engine({ site: this.#site, storage: this.#storage, mode });
    const lifetime = new AbortController();
    engine.ready.then(() => engine.keep()).then(() => engine.dropOldFiles());
    addEventListener("online", () => engine.restart(), { signal: lifetime.signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.#running?.store?.save(), {
      signal: lifetime.signal,
    });
    return { engine, lifetime };
  }

  /** @param {AbortSignal} lifetime */
  async #leave(lifetime) {
    this.#users.delete(lifetime);
    const running = this.#running;
    if (this.#users.size || !running) return;
    this.#running = undefined;
    this.#focused = "";
    running.lifetime.abort();
    await Promise.all([running.store?.save(), running.engine.keep()]);
    await running.engine.end();
  }
}
