// What the page knows about its own site without Python.

/** @type {import("./types.js").Site} */
export const site = JSON.parse(document.getElementById("site-description")?.textContent ?? "");

export const root = new URL(".", location.href);

/**
 * The name for a cache, database or key. It holds the site's path, since sites may share an origin.
 * @param {string} name
 */
export function storageName(name) {
  return `foreword:${root.pathname}:${name}`;
}

/** @type {import("./types.js").Source} */
export const SOURCE = { root: root.href, cacheName: storageName("files"), verify: false };

export const SERVICE_WORKER = new URL("sw.js", root).href;

/** Whether the page came from this site's service worker, and not from the network or a site above it. */
export const isLaterVisit = () => navigator.serviceWorker?.controller?.scriptURL === SERVICE_WORKER;
