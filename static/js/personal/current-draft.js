// Keeps the text in the pad saved as a draft. It needs no Python.

import { settings } from "../settings.js";
import { claimDraft, claimLastDraft, claimNewDraft, putDraft, rememberTabsDraft } from "../storage/drafts.js";
import { attempt, isFailing } from "../storage/health.js";

/** @import { Claim, Draft } from "../storage/drafts.js" */
/** @import { Typing } from "../typing/typing.js" */

const SAVE_DELAY_MS = 200;

/** Fires "secrecy" when `isSecret` changes. */
export class CurrentDraft extends EventTarget {
  /** Whether the text holds something written in private, which keeps it from being saved. */
  isSecret = false;

  #textarea;
  #typing;
  #claim = claimNewDraft();
  #updated = Date.now();
  #timer = 0;
  #switching = false;
  /** Undo can bring it back after the pad was emptied. */
  #lastSecret = "";

  /** @param {HTMLTextAreaElement} textarea @param {Typing} typing */
  constructor(textarea, typing) {
    super();
    this.#textarea = textarea;
    this.#typing = typing;
    textarea.addEventListener("input", () => this.#changed());
    // Timers stop in a hidden page, and a phone may end it without another event.
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    addEventListener("pagehide", () => this.save());
    addEventListener("beforeunload", (event) => {
      if (textarea.value && (this.isSecret || isFailing("draft"))) event.preventDefault();
    });
    if (textarea.value) this.#changed();
    else
      attempt(
        "draft",
        () => this.#restore(),
        () => this.save(),
      );
  }

  get id() {
    return this.#claim.id;
  }

  /** @returns {Promise<boolean>} whether the text is safe in storage */
  async save(parked = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.isSecret || this.#switching) return false;
    const draft = { id: this.id, text: this.#textarea.value, updated: this.#updated, parked };
    if (draft.text) rememberTabsDraft(draft.id);
    const saved = await attempt(
      "draft",
      () => putDraft(draft),
      () => this.save(),
    );
    return saved || !draft.text;
  }

  /** Saves text that was written in private, since the user asks. */
  reveal() {
    this.#lastSecret = "";
    this.#setSecret(false);
    this.save();
  }

  /** Leaves the current draft as it is stored, and shows another or an empty one. @param {Draft} [draft] */
  async switchTo(draft) {
    const claimed = draft && (await claimDraft(draft.id));
    // One that another tab has open is copied.
    await this.#show(claimed?.claim ?? claimNewDraft(), claimed?.draft ?? draft);
    await this.save();
  }

  async #restore() {
    const last = await claimLastDraft();
    if (!last) return;
    await this.#typing.settled();
    // Whoever has begun to type keeps their text; the older draft stays in the list.
    if (this.#textarea.value) return last.claim.release();
    await this.#show(last.claim, last.draft);
    rememberTabsDraft(this.id);
  }

  /** @param {Claim} claim @param {Draft} [draft] */
  async #show(claim, draft) {
    this.#switching = true;
    this.#claim.release();
    this.#claim = claim;
    this.#typing.setText(draft?.text ?? "", { undoable: false });
    await this.#typing.settled();
    this.#switching = false;
    this.#updated = draft?.updated ?? Date.now();
    this.#setSecret(false);
    if (this.#textarea.value !== (draft?.text ?? "")) this.#changed();
  }

  #changed() {
    if (this.#switching) return;
    const text = this.#textarea.value;
    this.#setSecret(text !== "" && (this.isSecret || settings.get("private") || text === this.#lastSecret));
    if (this.isSecret) this.#lastSecret = text;
    this.#updated = Date.now();
    this.#timer ||= window.setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  /** @param {boolean} secret */
  #setSecret(secret) {
    if (secret === this.isSecret) return;
    this.isSecret = secret;
    this.dispatchEvent(new Event("secrecy"));
  }
}
