// Starting Pyodide from kept files and a snapshot of its memory. Everything that Pyodide does not document is in
// this file; if a browser or a release breaks it, worker.js starts Pyodide the plain way.

import { SnapshotStore } from "./snapshot.js";

/** @import { SiteFile, Source } from "./types.js" */

/**
 * @typedef {object} Started
 * @property {any} pyodide it is fetched when the site is assembled, so its types are not at hand
 * @property {string} [restored] what the snapshot that it started from has open
 * @property {(modes: string) => void} [snapshot] takes this start's one snapshot, if it needs one
 * @property {() => Promise<void>} [save] stores that
 */

/**
 * @param {Source} source
 * @param {Promise<object>} options the documented ones
 * @param {(file: SiteFile) => Promise<Response>} get
 * @returns {Promise<Started>}
 */
export async function startQuickly(source, options, get) {
  const { python, root } = source.site;
  const folder = new URL(python.folder, root).href;
  const snapshots = new SnapshotStore(source);
  const [wasm, { loadPyodide }, asm, snapshot, stdlib, documented] = await Promise.all([
    get(python.wasm).then((response) => WebAssembly.compileStreaming(response)),
    import(`${folder}pyodide.mjs`),
    import(`${folder}pyodide.asm.mjs`),
    source.verify ? undefined : snapshots.load(),
    get(python.stdlib),
    options,
  ]);
  const instantiationFailure = supply(wasm, stdlib);
  let wantsSnapshot = !snapshot && isSecureContext;
  const loading = loadPyodide({
    ...documented,
    async createPyodideModule(/** @type {object} */ settings) {
      const module = await asm.default(settings);
      if (snapshot) restoreFrom(await snapshot.bytes, module);
      return module;
    },
    // A stand-in: given the real bytes, Pyodide would wait for them before it instantiates anything.
    _loadSnapshot: snapshot && new Uint8Array(),
    _makeSnapshot: wantsSnapshot,
  });
  const pyodide = await Promise.race([loading, instantiationFailure]);

  /** @type {{bytes: Uint8Array<ArrayBuffer>, modes: string} | undefined} */
  let unsaved;
  return {
    pyodide,
    restored: snapshot?.modes,
    snapshot(modes) {
      if (wantsSnapshot) unsaved = { bytes: pyodide.makeMemorySnapshot(), modes };
      wantsSnapshot = false;
    },
    async save() {
      const taken = unsaved;
      unsaved = undefined;
      if (taken) await snapshots.save(taken.bytes, taken.modes);
    },
  };
}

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
