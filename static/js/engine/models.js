// Where a model's bytes come from: one of the site's modes, or a file that the user opened.

import { download, openCache } from "./downloads.js";
import { findMode } from "./site.js";

/** @import { ModelBytes, Source } from "./types.js" */

/** The mode of a model opened from disk. No file has this name, so no mode of the site does. */
export const OWN_MODE = "/own";
// The limit of the format, applied before a huge file is read into memory.
const MAX_FILE_MB = 64;

/** @param {Source} source */
const ownUrl = ({ site }) => new URL("own-model", site.root);

/**
 * @param {string | File} choice a mode's name, or a file
 * @param {Source} source
 * @param {(bytes: number) => void} onBytes
 * @returns {Promise<ModelBytes>}
 */
export async function readModel(choice, source, onBytes) {
  const file = choice === OWN_MODE ? await keptOwnModel(source) : choice;
  if (file instanceof File) {
    if (file.size > MAX_FILE_MB * 2 ** 20) throw new Error(`The page opens models of up to ${MAX_FILE_MB} MiB.`);
    return { mode: OWN_MODE, name: file.name, bytes: await file.arrayBuffer() };
  }
  const mode = findMode(source.site, file ?? "");
  if (!mode) throw new Error("That model is no longer here.");
  const response = await download(mode.file, source, onBytes);
  return { mode: mode.model.mode, name: "model.msgpack", bytes: await response.arrayBuffer() };
}

/** The last model opened from disk, if there is one. @param {Source} source */
export async function keptOwnModel(source) {
  try {
    const kept = await caches.match(ownUrl(source), { cacheName: `${source.storage}user` });
    return kept && new File([await kept.blob()], decodeURIComponent(kept.headers.get("X-Name") ?? ""));
  } catch {
    return undefined;
  }
}

/**
 * @param {File} file
 * @param {Source} source
 * @returns {Promise<boolean>} whether a later visit will find it
 */
export async function keepOwnModel(file, source) {
  const cache = await openCache(`${source.storage}user`);
  const response = new Response(file, { headers: { "X-Name": encodeURIComponent(file.name) } });
  try {
    await cache?.put(ownUrl(source), response);
    return Boolean(cache);
  } catch {
    return false;
  }
}
