// Gives suggestions to the field that has the focus in this frame.

import { ancestorsOf } from "../field/ancestors.js";
import { attach } from "../field/attach.js";
import { isEligible } from "../field/eligible.js";
import { hasFocus } from "../field/focus.js";
import { canvasPainter } from "./paint.js";
import { watchPreferences } from "./preferences.js";
import { RemoteEngine } from "./remote-engine.js";

/** @import { Preferences } from "./preferences.js" */

const EMBEDDED = "[data-foreword]:not([data-foreword~=off]), [data-foreword-attached]";

export class Fields {
  #engine = new RemoteEngine();
  /** Unset while Foreword is paused, or off for this site. @type {Preferences | undefined} */
  #preferences;
  /** @type {HTMLElement | undefined} */
  #element;
  /** @type {ReturnType<typeof attach> | undefined} */
  #field;
  #hasTyped = false;
  #paint;

  /** @param {import("../field/types.js").Paint} paint */
  constructor(paint) {
    this.#paint = paint;
  }

  static async start() {
    const fields = new Fields(await canvasPainter());
    // A frame follows the switch of the site in the address bar, which it cannot see for itself.
    const site = await chrome.runtime.sendMessage("site");
    await watchPreferences((preferences) => {
      fields.#use(preferences.paused || preferences.offSites.includes(site) ? undefined : preferences);
    });
    return fields;
  }

  /** @param {HTMLElement} element @param {boolean} typed whether the user has just typed in it */
  async follow(element, typed) {
    // A site may call `attach` on a field that already has the focus.
    if (element !== this.#element || isServed(element)) this.#release();
    this.#element = element;
    this.#hasTyped = typed;
    if (!this.#preferences || !(this.#isAttached || wants(element))) return;
    await this.#engine.connect();
    const isStillWanted = element === this.#element && !this.#isAttached && this.#engine.state !== "failed";
    if (!isStillWanted || !this.#preferences || !wants(element)) return;
    const { autocorrect } = this.#preferences;
    this.#field = attach(element, { engine: this.#engine, autocorrect, guarded: true, paint: this.#paint });
    if (this.#hasTyped) this.#field.wake();
  }

  /** A field lets go by itself if its page makes it a password field. */
  get #isAttached() {
    return this.#field?.signal.aborted === false;
  }

  /** @param {Preferences | undefined} preferences */
  #use(preferences) {
    if (preferences?.autocorrect !== this.#preferences?.autocorrect) {
      this.#field?.destroy();
      this.#field = undefined;
    }
    this.#preferences = preferences;
    if (this.#element) this.follow(this.#element, false);
  }

  /** The field that the user has left goes, once Python has had its last words. */
  #release() {
    const field = this.#field;
    this.#field = undefined;
    field?.settled().then(() => field.destroy());
  }
}

/** @param {HTMLElement} element */
function wants(element) {
  return hasFocus(element) && !isServed(element) && isEligible(element);
}

/** Foreword's own pad, and a field that its site has given to embed.js, have their suggestions. @param {HTMLElement} element */
function isServed(element) {
  if (document.getElementById("site-description") && document.documentElement.dataset.engine) return true;
  return ancestorsOf(element).some((each) => each.matches(EMBEDDED));
}
