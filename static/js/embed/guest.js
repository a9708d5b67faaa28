// What embed.js loads once it is needed: it joins a host's fields to the page's one Python.

import { ancestorsOf } from "../field/ancestors.js";
import { attach } from "../field/attach.js";
import { isEligible } from "../field/eligible.js";
import { hasFocus } from "../field/focus.js";
import { SharedEngine } from "./shared-engine.js";

/** @import { Options, Predictor } from "../../embed.d.ts" */
/** @import { Typing } from "../field/typing.js" */

/**
 * An element that asked for suggestions, for itself or the fields in it.
 * @typedef {{options: Options, lifetime: AbortController}} Guest
 */

/** @type {WeakMap<Element, {lifetime: AbortController, typing: Typing}>} */
const fields = new WeakMap();

/**
 * Resolves once the field has suggestions.
 * @param {URL} description the site's
 * @param {Element} element
 * @param {Guest} guest
 * @param {string | null} textAtFocus
 */
export async function serve(description, element, { options, lifetime }, textAtFocus) {
  if (!isEligible(element)) return;
  const shared = await SharedEngine.get(description);
  if (lifetime.signal.aborted || !isEligible(element)) return;
  const mode = shared.modeFor(options.model, languageOf(element));
  const served = fields.get(element);
  if (served?.lifetime !== lifetime || served.typing.signal.aborted) {
    served?.typing.destroy();
    const keys = options.keys === "touch" ? matchMedia("(pointer: coarse)").matches : options.keys;
    const typing = attach(element, {
      engine: shared.join(mode, lifetime.signal),
      autocorrect: options.autocorrect,
      keys,
      learn: options.learn ? shared.learner() : undefined,
    });
    fields.set(element, { lifetime, typing });
    lifetime.signal.addEventListener("abort", () => typing.destroy(), { signal: typing.signal });
    const { value = element.textContent } = /** @type {HTMLInputElement} */ (element);
    if (value !== textAtFocus) typing.wake();
  }
  if (hasFocus(element)) await shared.focus(mode);
}

/** @param {URL} description @param {Pick<Options, "model">} options @returns {Promise<Predictor>} */
export async function load(description, { model }) {
  const shared = await SharedEngine.get(description);
  const mode = shared.modeFor(model, "");
  shared.join(mode);
  await shared.call(mode, "suggest", { text: "" });
  return {
    async suggest(text, count = 5) {
      if (typeof text !== "string" || !Number.isInteger(count))
        throw new TypeError("suggest() needs a text, and a whole count.");
      return shared.call(mode, "suggest", { text, count });
    },
    async correct(before, typed) {
      if (typeof before !== "string" || typeof typed !== "string") throw new TypeError("correct() needs two texts.");
      return shared.call(mode, "correct", { before, typed });
    },
  };
}

/** @param {Element} element */
function languageOf(element) {
  const tagged = ancestorsOf(element).find((each) => each.hasAttribute("lang"));
  return tagged?.getAttribute("lang") ?? "";
}
