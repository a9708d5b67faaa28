// Getting the text out: copy, share, e-mail, send and start anew, and clear.

import { settings } from "../settings.js";
import { toast } from "../ui/toast.js";

/** @import { Typing } from "../typing/typing.js" */

/** Windows, and some mail programs, cut a longer mailto: address short without saying so. */
const MAILTO_MAX_LENGTH = 2000;

export const canShare = "share" in navigator;

export class Sending {
  #textarea;
  #typing;

  /** @param {HTMLTextAreaElement} textarea @param {Typing} typing */
  constructor(textarea, typing) {
    this.#textarea = textarea;
    this.#typing = typing;
  }

  /** The text with the last keys in, less the space that follows a picked word. */
  async #message() {
    if (this.#typing.busy) await this.#typing.settled();
    const message = this.#textarea.value.trimEnd();
    if (!message) toast("Write something first");
    return message;
  }

  async copy() {
    const message = await this.#message();
    if (message && (await this.#toClipboard(message))) toast("Copied");
  }

  async share() {
    const message = await this.#message();
    if (message) await toShareSheet(message);
  }

  async email() {
    const message = await this.#message();
    if (!message) return;
    const address = `mailto:?body=${encodeURIComponent(message.replaceAll("\n", "\r\n"))}`;
    if (address.length <= MAILTO_MAX_LENGTH) {
      location.href = address;
    } else if (await this.#toClipboard(message)) {
      toast("Too long to hand over, so it is copied: paste it into the e-mail");
      location.href = "mailto:";
    }
  }

  get sendsByShare() {
    return canShare && settings.get("sendBy") === "share";
  }

  /** The pad is emptied only once the text has really gone somewhere. */
  async send() {
    const message = await this.#message();
    if (!message) return;
    const byShare = this.sendsByShare;
    const sent = await (byShare ? toShareSheet(message) : this.#toClipboard(message));
    // A share sheet can stay open while the user writes on.
    if (sent && this.#textarea.value.trimEnd() === message)
      await this.clear(byShare ? "Sent" : "Copied, ready to paste");
  }

  async clear(announcement = "Cleared") {
    await this.#typing.settled();
    const cleared = this.#textarea.value;
    if (!cleared) return;
    this.#typing.setText("");
    const undo = async () => {
      await this.#typing.settled();
      const since = this.#textarea.value;
      this.#typing.setText(since ? `${cleared}\n${since}` : cleared);
    };
    toast(announcement, { label: "Undo", run: undo });
  }

  /** @param {string} message */
  async #toClipboard(message) {
    try {
      await navigator.clipboard.writeText(message);
      return true;
    } catch {
      return this.#copySelection(message.length);
    }
  }

  /** Plain HTTP has no clipboard API, but most browsers still copy a selection. @param {number} length */
  #copySelection(length) {
    const { selectionStart, selectionEnd } = this.#textarea;
    this.#textarea.focus();
    this.#textarea.setSelectionRange(0, length);
    const copied = document.execCommand("copy");
    if (copied) this.#textarea.setSelectionRange(selectionStart, selectionEnd);
    else toast("The browser refused the clipboard. The text is selected: copy it by hand.");
    return copied;
  }
}

/** @param {string} text */
async function toShareSheet(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (name !== "AbortError") toast(`Not shared: ${message}`);
    return false;
  }
}
