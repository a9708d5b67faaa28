// The editor that Python keeps for one field: it follows the settings, and Python's starts and failures.

/** @import { Parts } from "./typing.js" */

/** The editor's options, and the setting behind each. */
const OPTIONS = /** @type {const} */ ({
  suggestions: "suggestions",
  strength: "strength",
  filter_profanity: "filterProfanity",
  auto_capitalize: "autoCapitalize",
  backspace_undoes: "backspaceUndoes",
  double_space_period: "doubleSpacePeriod",
  device_keyboard: "deviceKeyboard",
});

/** Long enough for the suggestions to be painted, and short enough to be done before the next key. */
const PAUSE_MS = 20;

export class RemoteEditor {
  /** Fields that know nothing of each other share one Python. */
  #id = crypto.getRandomValues(new Uint32Array(1))[0];
  #parts;
  /** The version of the text that was last looked ahead from. */
  #anticipated = 0;

  /** @param {Parts} parts @param {() => void} onChange called when the model, a setting or Python's state changes */
  constructor(parts, onChange) {
    const { engine, queue, settings, signal } = parts;
    this.#parts = parts;

    const followEngine = () => {
      if (engine.state === "ready") this.#configure();
      else queue.up = false;
      // Other listeners first load what was learned, and so it shows in the first suggestions.
      queueMicrotask(() => {
        if (signal.aborted) return;
        queue.up = engine.state === "ready";
        onChange();
        if (queue.up) this.#prepare().catch(() => {}); // the engine reports its own failure
      });
    };
    const followSetting = (/** @type {string} */ name) => {
      if (name === "private") {
        // Python drops the words that it is holding, so that none crosses the switch.
        queue.add({ plain: () => ({ type: "restart" }), isPrivate: true });
        queue.isPrivate = settings.get("private");
      }
      if (queue.up && /** @type {string[]} */ (Object.values(OPTIONS)).includes(name)) this.#configure();
      queue.add({ plain: () => ({ type: "look" }) });
      queueMicrotask(onChange);
    };
    queue.isPrivate = settings.get("private");
    const stops = [
      engine.on("model", followEngine),
      engine.on("failure", followEngine),
      settings.onChange(followSetting),
    ];
    signal.addEventListener("abort", () => {
      for (const stop of stops) stop();
      if (engine.state === "ready") this.call("close_editor").catch(() => {});
    });
    followEngine();
  }

  /** @param {string} method @param {object} [params] */
  call(method, params) {
    return this.#parts.engine.call(method, { ...params, editor: this.#id });
  }

  /** In the pause after a key, Python works out what a space would bring: the network's step is most of its cost. */
  anticipateSoon() {
    const { queue, field, signal } = this.#parts;
    const { version } = field;
    if (version === this.#anticipated) return;
    this.#anticipated = version;
    setTimeout(() => {
      if (queue.up && queue.idle && version === field.version && !signal.aborted)
        this.call("anticipate").catch(() => {});
    }, PAUSE_MS);
  }

  #configure() {
    const options = Object.entries(OPTIONS).map(([option, name]) => [option, this.#parts.settings.get(name)]);
    this.call("configure", Object.fromEntries(options)).catch(console.error);
  }

  /** Python builds its indexes in small steps between keys, so that the first swipe does not wait for them. */
  async #prepare() {
    const { engine, queue, signal } = this.#parts;
    const { model } = engine;
    do await queue.settled();
    while (model === engine.model && !signal.aborted && (await engine.call("prepare")));
  }
}
