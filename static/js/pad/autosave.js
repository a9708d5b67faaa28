// Joins the drafts to the pad's field, to storage and to the lifetime of the page.

import { confirmDialog } from "../ui/dialog.js";
import { Drafts } from "./drafts.js";
import { settings } from "./settings.js";
import { claimDraft, claimLastDraft, claimNewDraft, putDraft, rememberTabsDraft } from "./storage/drafts.js";
import { attempt, isFailing } from "./storage/health.js";

/** @import { Typing } from "../field/typing.js" */

const SAVE_DELAY_MS = 200;

export class Autosave {
  #typing;
  #textarea;
  #timer = 0;
  /** Keys pressed in private are private, even if they reach the text after the switch is off. */
  #inPrivate = settings.get("private");
  /** What was last copied from a private text. It is private again where it is pasted. */
  #copiedInPrivate = "";

  /** @param {HTMLTextAreaElement} textarea @param {Typing} typing */
  constructor(textarea, typing) {
    this.#typing = typing;
    this.#textarea = textarea;
    this.drafts = new Drafts(
      {
        claimNew: claimNewDraft,
        claim: claimDraft,
        put: (draft) =>
          attempt(
            "draft",
            () => putDraft(draft),
            () => this.drafts.save(),
          ),
      },
      {
        replace: (choose) => typing.replace(choose),
        mayDiscard: () =>
          confirmDialog("Leave this text?", "The text in the pad is not saved, and will be lost.", "Discard it"),
      },
    );
    typing.on("change", (update) => this.drafts.record(update, this.#inPrivate));
    this.drafts.addEventListener("change", () => {
      rememberTabsDraft(this.drafts.hasStorable ? this.drafts.id : "");
      this.#timer ||= window.setTimeout(() => this.#save(), SAVE_DELAY_MS);
    });
    this.#followPrivacy();
    if (textarea.value) this.#adoptEarlyText();

    // Timers stop in a hidden page, and a phone may end it without another event.
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave());
    addEventListener("pagehide", () => this.#leave());
    addEventListener("beforeunload", (event) => {
      this.#leave();
      if (this.drafts.text && (this.drafts.isPrivate || isFailing("draft"))) event.preventDefault();
    });
    attempt(
      "draft",
      () => claimLastDraft().then((last) => last && this.drafts.resume(last)),
      () => this.drafts.save(),
    );
  }

  /** @param {string} text on its way to the clipboard */
  noteCopied(text) {
    this.#copiedInPrivate = this.drafts.isPrivate ? text : "";
  }

  /** What was typed before the scripts ran, or put back by the browser. Only a reload can bring back a private text. */
  #adoptEarlyText() {
    const before = { text: "", start: 0, end: 0, marks: [] };
    const { value: text, selectionStart: start, selectionEnd: end } = this.#textarea;
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (navigation?.type !== "navigate") return void this.#typing.replace(() => before);
    const change = { from: 0, removed: "", inserted: text };
    this.drafts.record({ before, after: { text, start, end, marks: [] }, change, kind: "step" }, this.#inPrivate);
  }

  #followPrivacy() {
    const textarea = this.#textarea;
    const follow = (/** @type {boolean} */ on) => {
      this.#inPrivate ||= on;
      if (on) return;
      this.#typing.afterKeys(() => {
        this.#inPrivate = settings.get("private");
      });
    };
    settings.watch("private", follow);
    for (const type of ["copy", "cut"]) {
      textarea.addEventListener(type, () =>
        this.noteCopied(textarea.value.slice(textarea.selectionStart, textarea.selectionEnd)),
      );
    }
    textarea.addEventListener("paste", ({ clipboardData }) => {
      const pasted = clipboardData?.getData("text/plain").replaceAll("\r\n", "\n");
      if (!pasted || pasted !== this.#copiedInPrivate) return;
      follow(true);
      setTimeout(follow, 0, false);
    });
  }

  #leave() {
    this.#typing.drain();
    if (this.#timer) this.#save();
  }

  #save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.drafts.save();
  }
}
