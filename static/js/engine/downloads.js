// Fetching the large files once: with progress, checked, and kept where the service worker finds them.

/** @import { SiteFile, Source } from "./types.js" */

const STALL_MS = 30_000;

export class DownloadError extends Error {
  name = "DownloadError";
}

/** @type {Promise<unknown>} */
let stored = Promise.resolve();

/** Resolves once everything downloaded so far is in the cache, or has been refused by it. */
export const downloadsStored = () => stored;

/**
 * The cache, or nothing over plain HTTP and where storage is refused.
 * @param {string} name
 */
export async function openCache(name) {
  try {
    return await caches.open(name);
  } catch {
    return undefined;
  }
}

/**
 * @param {SiteFile} file
 * @param {Source} source
 * @param {(bytes: number) => void} onBytes called with the size of each piece that arrives
 * @returns {Promise<Response>}
 */
export async function download(file, { site, storage, verify }, onBytes) {
  const url = new URL(file.path, site.root);
  const cache = await openCache(`${storage}files`);
  const kept = await cache?.match(url).catch(() => undefined);
  if (kept && (!verify || (await holdsIntact(kept, file)))) {
    onBytes(file.size);
    return kept;
  }
  const bytes = await receive(url, file, onBytes);
  if (!(await isIntact(bytes, file))) throw new DownloadError("The download arrived damaged.");
  const type = file.path.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  const response = new Response(bytes, { headers: { "Content-Type": type } });
  stored = Promise.allSettled([stored, cache?.put(url, response.clone())]);
  return response;
}

/** Frees the space of files that the site no longer has. @param {Source} source */
export async function dropOtherFiles({ site, storage }) {
  const { wasm, stdlib, engine } = site.python;
  const files = [wasm, stdlib, engine, ...site.modes.map(({ file }) => file)];
  const current = new Set(files.map(({ path }) => new URL(path, site.root).href));
  const cache = await openCache(`${storage}files`);
  for (const request of (await cache?.keys()) ?? []) if (!current.has(request.url)) await cache?.delete(request);
}

/**
 * @param {URL} url
 * @param {SiteFile} file
 * @param {(bytes: number) => void} onBytes
 */
async function receive(url, file, onBytes) {
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_MS);
  try {
    // Low priority leaves the connection to the keys.
    const response = await fetch(url, { signal: stall.signal, cache: "no-store", priority: "low" });
    if (!response.ok || !response.body) throw new DownloadError(`The server answered ${response.status}.`);
    const bytes = new Uint8Array(file.size);
    const reader = response.body.getReader();
    for (let filled = 0; ; ) {
      const { value } = await reader.read();
      if (!value && filled === file.size) return bytes;
      if (!value || filled + value.length > file.size) throw new DownloadError("The download arrived damaged.");
      bytes.set(value, filled);
      filled += value.length;
      onBytes(value.length);
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MS);
    }
  } catch (error) {
    if (error instanceof DownloadError) throw error;
    throw new DownloadError(stall.signal.aborted ? "The connection stalled." : "The connection failed.");
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {BufferSource} bytes
 * @param {SiteFile} file
 */
async function isIntact(bytes, file) {
  if (!isSecureContext) return true; // plain HTTP has no digests, and keeps nothing
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `sha256-${btoa(String.fromCharCode(...digest))}` === file.integrity;
}

/** @param {Response} kept @param {SiteFile} file */
async function holdsIntact(kept, file) {
  try {
    return await isIntact(await kept.clone().arrayBuffer(), file);
  } catch {
    return false;
  }
}
