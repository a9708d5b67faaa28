// The user's settings: an observable store. storage/ saves and restores it.

const DEFAULTS = Object.freeze({
  mode: "",
  private: false,

  suggestions: 5,
  strength: 2,
  backspaceUndoes: true,
  autoCapitalize: true,
  doubleSpacePeriod: true,
  numberKeys: false,
  inlineCompletion: true,
  filterProfanity: true,
  suggestEmoji: true,

  theme: "auto",
  textSize: "medium",
  keySize: "medium",
  sendBy: "share",

  deviceKeyboard: false,
  showKeys: "auto",
  vibrate: false,
  swipe: true,
  keyRepeat: true,
  longPressMs: 400,
  doubleStrikeMs: 0,
  dwellMs: 0,

  skinTone: 0,
  /** Separated by spaces, latest first. */
  recentEmoji: "",
});

/** @typedef {keyof typeof DEFAULTS} Name */
/** @typedef {{[N in Name]: ReturnType<(typeof DEFAULTS)[N]["valueOf"]>}} Values */

const SIZES = ["small", "medium", "large", "huge"];

/**
 * The values allowed for each setting that is a choice.
 * @type {Partial<Record<Name, readonly (string | number)[]>>}
 */
export const CHOICES = {
  suggestions: [3, 5],
  strength: [0, 1, 2, 3],
  theme: ["auto", "light", "dark"],
  textSize: SIZES,
  keySize: SIZES,
  sendBy: ["share", "copy"],
  showKeys: ["auto", "always", "never"],
  longPressMs: [250, 400, 800, 1500],
  doubleStrikeMs: [0, 150, 300, 600, 1000],
  dwellMs: [0, 500, 800, 1200, 2000],
  skinTone: [0, 1, 2, 3, 4, 5],
};

const NAMES = /** @type {Name[]} */ (Object.keys(DEFAULTS));

/** @param {Name} name @param {any} value */
function isValid(name, value) {
  return typeof value === typeof DEFAULTS[name] && (CHOICES[name]?.includes(value) ?? true);
}

class Settings {
  /** @type {Values} */
  #values = { ...DEFAULTS };
  /** @type {Set<(name: Name, value: Values[Name]) => void>} */
  #listeners = new Set();

  /** @template {Name} N @param {N} name @returns {Values[N]} */
  get(name) {
    return this.#values[name];
  }

  /** @template {Name} N @param {N} name @param {Values[N]} value */
  set(name, value) {
    if (!isValid(name, value)) throw new RangeError(`The setting ${name} cannot be ${value}`);
    if (this.#values[name] === value) return;
    this.#values[name] = value;
    for (const listener of this.#listeners) listener(name, value);
  }

  /**
   * @param {(name: Name, value: Values[Name]) => void} listener
   * @returns {() => void} a function that stops listening
   */
  onChange(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /**
   * Calls the listener now, and whenever the setting changes.
   * @template {Name} N @param {N} name @param {(value: Values[N]) => void} listener
   */
  watch(name, listener) {
    listener(this.get(name));
    return this.onChange((changed) => {
      if (changed === name) listener(this.get(name));
    });
  }

  /** Only what the user changed, so that better defaults in a later release reach them. */
  snapshot() {
    const changed = NAMES.filter((name) => this.#values[name] !== DEFAULTS[name]);
    return /** @type {Partial<Values>} */ (Object.fromEntries(changed.map((name) => [name, this.get(name)])));
  }

  /**
   * Replaces every setting. What is missing or invalid takes its default.
   * @param {Record<string, any>} saved
   */
  restore(saved) {
    for (const name of NAMES) this.set(name, isValid(name, saved[name]) ? saved[name] : DEFAULTS[name]);
  }

  reset() {
    this.restore({});
  }
}

export const settings = new Settings();
