// The page's end of one worker: jobs go out, and answers come back as promises.

// How long a start may show no sign of life.
const SILENCE_MS = 60_000;

export class Python {
  #worker;
  #lastId = 0;
  /** @type {Map<number, {resolve: (output: any) => void, reject: (error: Error) => void}>} */
  #pending = new Map();
  /** @type {Error | undefined} */
  #ended;
  #silence = 0;
  /** Called with the size of each piece that it downloads. @type {(bytes: number) => void} */
  onBytes = (bytes) => {
    this.unreportedBytes += bytes;
  };
  /** What arrived before anyone listened. */
  unreportedBytes = 0;
  /** Called if the worker dies; never after `end`. @type {(error: Error) => void} */
  onDeath = () => {};

  /** Resolves once Python is up, with the modes that it already has open, if any. @type {Promise<string | undefined>} */
  booted;

  /**
   * @param {import("./types.js").Source} source
   * @param {{plain?: boolean}} [how] a plain start uses only what Pyodide documents
   */
  constructor(source, { plain = false } = {}) {
    this.#worker = startWorker();
    this.#worker.addEventListener("message", ({ data }) => this.#receive(data));
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#die(new Error(event.message || "Its files could not be loaded."));
    });
    this.booted = this.run("boot", { source, plain, maxTouchPoints: navigator.maxTouchPoints });
    this.#expectSignOfLife();
    const stopWaiting = () => clearTimeout(this.#silence);
    this.booted.then(stopWaiting, stopWaiting);
  }

  /**
   * @param {string} job
   * @param {unknown} [input]
   * @param {Transferable[]} [transfer]
   * @returns {Promise<any>}
   */
  run(job, input, transfer = []) {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, job, input }, transfer);
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** Calls a function of `foreword.page`. @param {string} method @param {object} params */
  call(method, params) {
    return this.run("call", JSON.stringify({ method, params })).then(parseReply);
  }

  /** Opens a model, or one for each of two languages, and takes their bytes. @param {import("./types.js").ModelBytes[]} models */
  open(models) {
    const buffers = models.map(({ bytes }) => bytes);
    return this.run("open", models, buffers).then(parseReply);
  }

  /** @param {Error} reason */
  end(reason) {
    this.#ended ??= reason;
    clearTimeout(this.#silence);
    this.#worker.terminate();
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  /** @param {{id: number, output?: unknown, error?: {name: string, message: string}, bytes?: number}} message */
  #receive({ id, output, error, bytes }) {
    if (bytes !== undefined) {
      this.#expectSignOfLife();
      this.onBytes(bytes);
    } else if (error) {
      // Python answers its own errors as text, so whatever is thrown has left it unusable.
      this.#die(Object.assign(new Error(), error));
    } else {
      this.#pending.get(id)?.resolve(output);
      this.#pending.delete(id);
    }
  }

  #expectSignOfLife() {
    clearTimeout(this.#silence);
    this.#silence = self.setTimeout(() => this.#die(new Error("It stopped answering.")), SILENCE_MS);
  }

  /** @param {Error} error */
  #die(error) {
    if (this.#ended) return;
    this.end(error);
    this.onDeath(error);
  }
}

/** What a call returned; its error is thrown. @param {string} reply */
function parseReply(reply) {
  const { result, error } = JSON.parse(reply);
  if (error !== undefined) throw new Error(error);
  return result;
}

function startWorker() {
  const script = new URL("worker.js", import.meta.url);
  const options = /** @type {const} */ ({ type: "module", name: "python" });
  // An extension may run no blob, and its policy covers its workers.
  if (!script.protocol.startsWith("http")) return new Worker(script, options);
  // Loaded by its URL, a worker would escape the page's content security policy, and could not be from another origin.
  const loader = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(loader), options);
}
