// The worker that runs Python. Each message names one of the jobs below and gets one answer.

import { download, downloadsStored } from "./downloads.js";
import { SnapshotStore } from "./snapshot.js";

/** @import { PythonFiles, SiteFile, Source } from "./types.js" */

const ENGINE_ZIP = "/lib/engine.zip";
const MODEL_FOLDER = "/tmp";

/** @type {any} Pyodide is fetched when the site is assembled, so its types are not at hand. */
let pyodide;
/** @type {(request: string) => string} */
let handle;
/** @type {SnapshotStore} */
let snapshots;
let wantsSnapshot = false;
/** @type {{bytes: Uint8Array<ArrayBuffer>, mode: string} | undefined} */
let unsavedSnapshot;

/** @type {Record<string, (input: any) => unknown>} */
const jobs = {
  /**
   * @param {{python: PythonFiles, version: string, source: Source, snapshotCache: string}} input
   * @returns {Promise<string | undefined>} the mode that is open already, in a Python restored from a snapshot
   */
  async boot({ python, version, source, snapshotCache }) {
    snapshots = new SnapshotStore(snapshotCache, source.root, version);
    const folder = new URL(python.folder, source.root).href;
    const get = (/** @type {SiteFile} */ file) => download(file, source, (bytes) => postMessage({ bytes }));
    const [wasm, { loadPyodide }, asm, snapshot, stdlib, engineZip] = await Promise.all([
      get(python.wasm).then((response) => WebAssembly.compileStreaming(response)),
      import(`${folder}pyodide.mjs`),
      import(`${folder}pyodide.asm.mjs`),
      source.verify ? undefined : snapshots.load(),
      get(python.stdlib),
      get(python.engine).then((response) => response.arrayBuffer()),
    ]);
    const instantiationFailure = supply(wasm, stdlib);
    wantsSnapshot = !snapshot && isSecureContext;
    const loading = loadPyodide({
      indexURL: folder,
      lockFileContents: python.lock,
      async createPyodideModule(/** @type {object} */ settings) {
        const module = await asm.default(settings);
        if (snapshot) restoreFrom(await snapshot.bytes, module);
        return module;
      },
      env: { PYTHONPATH: ENGINE_ZIP },
      fsInit(/** @type {any} */ files) {
        files.mkdirTree("/lib");
        files.writeFile(ENGINE_ZIP, new Uint8Array(engineZip), { canOwn: true });
      },
      // A stand-in: given the real bytes, Pyodide would wait for them before it instantiates anything.
      _loadSnapshot: snapshot && new Uint8Array(),
      _makeSnapshot: wantsSnapshot,
    });
    pyodide = await Promise.race([loading, instantiationFailure]);
    if (snapshot) performance.mark("restored");
    else pyodide.runPython("from foreword.page import handle");
    handle = pyodide.globals.get("handle");
    Object.assign(self, { pyodide }); // for the browser's console, tests and benchmarks
    return snapshot?.mode;
  },

  /** Take this start's one snapshot, if it needs one. @param {string} mode the one that is open */
  snapshot(mode) {
    if (wantsSnapshot) unsavedSnapshot = { bytes: pyodide.makeMemorySnapshot(), mode };
    wantsSnapshot = false;
  },

  /** Finish storing what a later visit needs. */
  async keep() {
    await downloadsStored();
    if (unsavedSnapshot) await snapshots.save(unsavedSnapshot.bytes, unsavedSnapshot.mode);
    unsavedSnapshot = undefined;
  },

  /** @param {{name: string, bytes: ArrayBuffer}} input */
  open({ name, bytes }) {
    const path = `${MODEL_FOLDER}/${name.replaceAll("/", "-")}`;
    pyodide.FS.writeFile(path, new Uint8Array(bytes), { canOwn: true });
    const answer = handle(JSON.stringify({ method: "open_model", params: { path } }));
    pyodide.FS.unlink(path);
    return answer.replace(`${MODEL_FOLDER}/`, "");
  },

  call: (/** @type {string} */ request) => handle(request),
};

/**
 * Pyodide takes its WebAssembly and its library only by fetching them, so answer in the network's place.
 * @param {WebAssembly.Module} module
 * @param {Response} stdlib
 * @returns {Promise<never>} rejects if instantiating fails, after which Pyodide would wait for ever
 */
function supply(module, stdlib) {
  self.fetch = async (url) => (String(url).endsWith(".zip") ? stdlib : new Response());
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) => {
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject);
      return instantiating.then((instance) => ({ instance, module }));
    };
  });
}

/**
 * @param {Uint8Array} bytes a snapshot
 * @param {any} module Pyodide's, instantiated and not yet restored
 */
function restoreFrom(bytes, module) {
  // Pyodide restores into memory of the initial size, which a model outgrows.
  module.growMemory(bytes.length);
  const { restoreSnapshot } = module.API;
  module.API.restoreSnapshot = () => {
    module.API.restoreSnapshot = restoreSnapshot; // lets go of the bytes
    return restoreSnapshot(bytes);
  };
}

self.onmessage = async ({ data: { id, job, input } }) => {
  try {
    postMessage({ id, output: await jobs[job](input) });
  } catch (thrown) {
    const { name, message = String(thrown) } = /** @type {Error} */ (thrown);
    postMessage({ id, error: { name, message } });
  }
};
