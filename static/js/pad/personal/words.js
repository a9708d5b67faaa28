// The user's words as the page's dialogs see them: each change goes to Python, the strip and storage.

import { LearnedStore } from "../../engine/learned.js";
import { keepOpening } from "../opening.js";
import { settings } from "../settings.js";
import { database } from "../storage/database.js";
import { attempt } from "../storage/health.js";

/** @import { Engine } from "../../engine/engine.js" */
/** @import { Typing } from "../../field/typing.js" */
/** @typedef {"add" | "forget" | "block" | "unblock" | "set_shortcut" | "remove_shortcut"} Edit */

/**
 * As much as the dialogs use, which the extension's options page has too.
 * @typedef {Pick<Words, "edit" | "change" | "save"> & {engine: Pick<Engine, "state" | "ready" | "call" | "model">}} WordsApi
 */

/** Fires "learned" after each typed word, with the number learned so far. */
export class Words extends EventTarget {
  #typing;
  #store;

  /** @param {Engine} engine @param {Typing} typing */
  constructor(engine, typing) {
    super();
    this.engine = engine;
    this.#typing = typing;
    this.#store = new LearnedStore(engine, { database, attempt });
    this.#store.addEventListener("change", () => {
      typing.refresh();
      keepOpening(engine);
    });
    typing.on("change", () => this.#store.noteActivity());
    typing.on("commit", (commit) => this.#learn(commit));
  }

  /** @param {Edit} action @param {...string} values */
  edit(action, ...values) {
    return this.change("edit_memory", { action, arguments: values });
  }

  /** Makes a call that changes the memory. @param {string} method @param {object} params */
  async change(method, params) {
    const result = await this.engine.call(method, params);
    this.#typing.refresh();
    await Promise.all([keepOpening(this.engine), this.save()]);
    return result;
  }

  save() {
    return this.#store.save();
  }

  /** @param {import("../../field/types.js").Commit} commit */
  async #learn(commit) {
    if (settings.get("private")) return;
    const count = await this.#store.learn(commit);
    if (count) this.dispatchEvent(new CustomEvent("learned", { detail: count }));
  }
}
