// Small pieces that the personal dialogs share.

import { el } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { toast } from "../../ui/toast.js";

/**
 * Wraps an action so that the user is told if it fails.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} action
 */
export function reporting(action) {
  return async (/** @type {Arguments} */ ...values) => {
    try {
      await action(...values);
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  };
}

/** @param {string} text @param {() => unknown} action @param {Record<string, any>} [attributes] */
export function button(text, action, attributes = {}) {
  return el("button", { class: "button", text: t(text), onclick: reporting(action), ...attributes });
}

/** @param {number} count */
export function numeral(count) {
  return count.toLocaleString(document.documentElement.lang);
}

/** @param {number} count @param {string} one @param {string} many */
export function counted(count, one = "1 word", many = "{count} words") {
  return t(count === 1 ? one : many, { count: numeral(count) });
}
