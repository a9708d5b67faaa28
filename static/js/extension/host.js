// Runs the one Python, for every tab, and keeps what it learns. Chromium runs this in an offscreen document, which
// outlives the background worker's sleep; Firefox in its background page.

import { Database } from "../engine/database.js";
import { Engine } from "../engine/engine.js";
import { LearnedStore } from "../engine/learned.js";
import { defaultMode, fetchSite } from "../engine/site.js";

/** @import { Preferences } from "./preferences.js" */

/** The pad's names at the root of an origin, which its dialogs on the options page expect. */
const STORAGE = "foreword:/:";
/** All that a web page's process may ask for. None of these lists or changes the user's words. */
const FIELD_CALLS = ["configure", "step", "view", "anticipate", "close_editor", "prepare"];
/** Python's memory is given back after this long without a key. */
const IDLE_MS = 30 * 60_000;
const HEARTBEAT_MS = 20_000;

class Host {
  #engine;
  #store;
  /** Settles once Python has the stored words. */
  #loaded;
  #preferences;
  /** @type {Set<chrome.runtime.Port>} */
  #ports = new Set();
  #lastCall = Date.now();

  /** @param {import("../engine/types.js").Site} site @param {Preferences} preferences */
  constructor(site, preferences) {
    this.#preferences = preferences;
    const mode = preferences.mode || defaultMode(site);
    const engine = new Engine({ site, storage: STORAGE, mode, second: preferences.second });
    this.#engine = engine;
    const database = new Database(`${STORAGE}personal`);
    this.#store = new LearnedStore(engine, { database });
    this.#loaded = this.#store.save();
    // Python still holds what was erased.
    database.addEventListener("erased", () => location.reload());
    // After the store's own listeners, so that the learned words go to Python first.
    for (const event of /** @type {const} */ (["model", "failure"])) {
      engine.on(event, () => this.#ports.forEach(this.#describe));
    }
    engine.ready.then(() => engine.keep());
    setInterval(() => this.#heartbeat(), HEARTBEAT_MS);
  }

  /** @param {Preferences} preferences */
  use(preferences) {
    this.#preferences = preferences;
    this.#engine.useModel(preferences.mode || defaultMode(this.#engine.site), preferences.second).catch(console.error);
  }

  /** @param {chrome.runtime.Port} port */
  serve(port) {
    const isOwnPage = port.sender?.url?.startsWith(chrome.runtime.getURL("")) ?? false;
    const isPrivate = port.sender?.tab?.incognito ?? true;
    /** @type {Set<number>} */
    const editors = new Set();

    /** @param {string} method @param {any} params */
    const answer = async (method, params) => {
      if (isOwnPage) {
        await this.#loaded;
        return method === "save" ? this.#store.save() : this.#engine.call(method, params);
      }
      if (!FIELD_CALLS.includes(method)) throw new Error(`A field may not call ${method}.`);
      if (method === "configure") editors.add(params.editor);
      if (method === "close_editor") editors.delete(params.editor);
      const result = await this.#engine.call(method, params);
      // Learned here, a tab's last words are kept though it closes before the answer reaches it.
      if (result?.commit && !isPrivate && this.#preferences.learn) this.#store.learn(result.commit);
      return result;
    };
    port.onMessage.addListener(async ({ id, method, params }) => {
      this.#lastCall = Date.now();
      const reply = await answer(method, params).then(
        (result) => ({ id, result }),
        ({ message }) => ({ id, error: message }),
      );
      if (this.#ports.has(port)) port.postMessage(reply);
    });
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError; // or Chromium logs it
      this.#ports.delete(port);
      for (const editor of editors) this.#engine.call("close_editor", { editor }).catch(() => {});
    });
    this.#ports.add(port);
    this.#engine.restart();
    this.#describe(port);
  }

  #describe = (/** @type {chrome.runtime.Port} */ port) =>
    port.postMessage({ state: this.#engine.state, model: this.#engine.model });

  /** Firefox suspends a background page that calls nothing for 30 s. Chromium never closes an offscreen one. */
  async #heartbeat() {
    if (Date.now() - this.#lastCall < IDLE_MS) chrome.runtime.getPlatformInfo?.();
    else if (!chrome.action && (await this.#store.save())) close();
  }
}

/**
 * Python starts when the first field connects.
 * @param {() => Promise<Preferences>} readPreferences
 * @returns {(preferences: Preferences) => void} to be called when they change
 */
export function servePython(readPreferences) {
  /** @type {Promise<Host> | undefined} */
  let host;
  const start = async () =>
    new Host(await fetchSite(new URL("/assets/site.json", location.href)), await readPreferences());
  chrome.runtime.onConnect.addListener(async (port) => {
    let isOpen = true;
    port.onDisconnect.addListener(() => {
      isOpen = false;
    });
    host ??= start();
    const started = await host;
    if (isOpen) started.serve(port);
  });
  return (preferences) => host?.then((started) => started.use(preferences));
}
