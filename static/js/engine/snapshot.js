// Python's memory with a mode open, kept so that later visits skip starting it.
// It is taken before any text, learned word or model file of the user's is loaded.

import { openCache } from "./downloads.js";

export class SnapshotStore {
  #cacheName;
  #url;
  #maker;

  /** @param {import("./types.js").Source} source */
  constructor({ site: { root, version }, storage }) {
    this.#cacheName = `${storage}snapshot`;
    // A cache takes only web addresses as its keys, which an extension's are not. Nothing is fetched from it.
    this.#url = new URL("snapshot", root.startsWith("http") ? root : "https://extension.invalid/");
    // A snapshot fits only the site and the browser that made it.
    this.#maker = encodeURI([version, navigator.userAgent, Object.getOwnPropertyNames(WebAssembly)].join());
  }

  /** The snapshot, unless it is missing or another browser's. Its bytes follow later, and reject if damaged. */
  async load() {
    const kept = await (await openCache(this.#cacheName))?.match(this.#url).catch(() => undefined);
    if (kept?.headers.get("X-Maker") !== this.#maker) return undefined;
    const bytes = kept.arrayBuffer().then((buffer) => {
      const read = new Uint8Array(buffer);
      if (checksum(read) !== kept.headers.get("X-Checksum")) throw new Error("The snapshot is damaged.");
      return read;
    });
    bytes.catch(() => {}); // it is awaited only once Pyodide is ready for it
    return { bytes, modes: decodeURIComponent(kept.headers.get("X-Mode") ?? "") };
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {string} modes those that are open in it
   */
  async save(bytes, modes) {
    const headers = { "X-Maker": this.#maker, "X-Checksum": checksum(bytes), "X-Mode": encodeURIComponent(modes) };
    const cache = await openCache(this.#cacheName);
    await cache?.delete(this.#url);
    // With no room for it, later visits are merely slower.
    await cache?.put(this.#url, new Response(bytes, { headers })).catch(() => {});
  }
}

/**
 * Damaged memory would run, and go wrong later. This is several times quicker than SHA-256.
 * @param {Uint8Array} bytes
 */
function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  let sum = 0;
  for (let i = 0; i < words.length; i++) sum = Math.imul((sum << 5) | (sum >>> 27), 0x9e3779b1) ^ words[i];
  return `${bytes.length}:${sum}`;
}
