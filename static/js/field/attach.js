// Gives an element suggestions. The pad, embed.js and the extension all start here.

import { el, rewrite } from "../ui/element.js";
import { Editable } from "./editable.js";
import { isEligible } from "./eligible.js";
import { DEFAULTS, Settings } from "./settings.js";
import { Shadow } from "./shadow.js";
import { addStyles, STYLES } from "./styles.js";
import { TextControl } from "./text-control.js";
import { Typing } from "./typing.js";

/** @import { FieldSettings } from "./settings.js" */
/** @import { Commit, Engine, History, Paint } from "./types.js" */

/**
 * @typedef {object} Options
 * @property {Engine} engine
 * @property {boolean} [autocorrect] without it, the keys are the browser's and the text changes only at a pick
 * @property {boolean} [keys] our keys in place of the device's
 * @property {(commit: Commit) => unknown} [learn] is given what the user wrote and left standing
 * @property {FieldSettings} [settings] in place of those that `autocorrect` and `keys` imply
 * @property {boolean} [guarded] the page is not trusted: the shadow root is closed, and made-up events are ignored
 * @property {Paint} [paint] writes each suggestion into its element
 * @property {History} [history] in place of the browser's undo
 * @property {{strip: HTMLElement, emoji: HTMLElement, isDocked: () => boolean}} [page] for a page that is built
 *   around the field, with a place for the strip. Without it the field is a guest, and draws in a shadow root
 */

/** @param {HTMLElement} element @param {Options} options @returns {Typing} */
export function attach(element, options) {
  if (!isEligible(element)) throw new TypeError("Foreword needs a text field that holds no password, code or address.");
  const { engine, page, history, guarded = false, paint = rewrite } = options;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const touchScreen = matchMedia("(pointer: coarse)");
  const isTouch = touchScreen.matches;
  const ownKeys = Boolean(options.keys);

  const isControl = element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
  const adapter = isControl ? new TextControl(element) : new Editable(element, () => typing.noticeChange(), signal);
  const shadow = page ? undefined : new Shadow(element, guarded, signal);
  const settings = options.settings ?? guestSettings(Boolean(options.autocorrect), ownKeys, isTouch);
  const typing = new Typing({
    adapter,
    engine,
    paint,
    lifetime,
    settings,
    options: { guest: !page, guarded, history },
    shadow,
    places: shadow ?? { .../** @type {NonNullable<Options["page"]>} */ (page), layer: pageLayer(element, signal) },
    isDocked: page?.isDocked ?? (() => isTouch || ownKeys),
  });
  touchScreen.addEventListener("change", () => typing.redraw(), { signal });
  if (options.learn) typing.on("commit", options.learn);
  if (shadow && ownKeys) {
    import("./keys/guest.js")
      .then(({ bringKeys }) => bringKeys(element, typing, { shadow, engine, settings }))
      .catch(console.warn); // the device's keyboard stays
  }

  // A page may turn the same element into a password field.
  const observer = new MutationObserver(() => isEligible(element) || typing.destroy());
  observer.observe(element, { attributeFilter: ["type", "autocomplete", "name", "id"] });
  // An element that leaves the page loses its size.
  const sizes = new ResizeObserver(() => element.isConnected || typing.destroy());
  sizes.observe(element);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    sizes.disconnect();
  });
  return typing;
}

/** @param {boolean} autocorrect @param {boolean} ownKeys @param {boolean} isTouch */
function guestSettings(autocorrect, ownKeys, isTouch) {
  /** @type {Settings<import("./settings.js").Widened<typeof DEFAULTS>>} */
  const settings = new Settings(DEFAULTS);
  settings.restore({
    deviceKeyboard: !ownKeys && (isTouch || !autocorrect),
    strength: autocorrect ? DEFAULTS.strength : 0,
    autoCapitalize: autocorrect || isTouch,
    suggestEmoji: false,
  });
  return settings;
}

/** @param {HTMLElement} element @param {AbortSignal} signal */
function pageLayer(element, signal) {
  const layer = el("div");
  element.after(layer);
  const removeStyles = addStyles(document, STYLES);
  signal.addEventListener("abort", () => {
    layer.remove();
    removeStyles();
  });
  return layer;
}
