// Foreword's suggestions in any site's text fields. embed.d.ts has the API, and docs/embedding.md the rest.
// This file is all that a page loads until one of its fields has the focus.

/** @import * as Api from "./embed.d.ts" */
/** @import { Guest } from "./js/embed/guest.js" */

/** What `attach` was given for an element, or null once that is destroyed. @type {WeakMap<Element, Guest | null>} */
const attached = new WeakMap();
/** @type {WeakMap<Element, Guest>} */
const marked = new WeakMap();

const code = () => import("./js/embed/guest.js");
const description = () => new URL("site.json", import.meta.url);

/** @type {typeof Api.attach} */
export async function attach(element, options = {}) {
  if (!(element instanceof HTMLElement)) throw new TypeError("Foreword's attach() needs an element.");
  attached.get(element)?.lifetime.abort();
  const guest = { options, lifetime: new AbortController() };
  const { lifetime } = guest;
  attached.set(element, guest);
  // The focus may move inside a shadow root without the document hearing of it.
  element.addEventListener("focusin", serve, { signal: lifetime.signal });
  // This tells the extension, which cannot see our variables, to leave the element alone.
  element.toggleAttribute("data-foreword-attached", true);
  lifetime.signal.addEventListener("abort", () => {
    attached.set(element, null);
    element.removeAttribute("data-foreword-attached");
  });
  if (element.matches(":focus-within")) await serve();
  return { destroy: () => lifetime.abort() };
}

/** @type {typeof Api.load} */
export async function load(options = {}) {
  return (await code()).load(description(), options);
}

/** The nearest element around a field decides how it is served. @param {Element} field */
function guestFor(field) {
  /** @type {Node | null} */
  let node = field;
  for (; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (!(node instanceof HTMLElement)) continue;
    if (attached.has(node)) return attached.get(node);
    const { foreword, forewordModel: model } = node.dataset;
    const words = foreword?.split(/\s+/);
    if (!words) continue;
    if (words.includes("off")) return null;
    const [autocorrect, keys, learn] = ["autocorrect", "keys", "learn"].map((word) => words.includes(word));
    const options = /** @type {Api.Options} */ ({ model, autocorrect, learn, keys: keys && "touch" });
    if (!marked.has(node)) marked.set(node, { options, lifetime: new AbortController() });
    return marked.get(node);
  }
  return null;
}

/** Gives the field that has the focus its suggestions, if it has asked for them. */
async function serve() {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  if (!field?.matches(":read-write")) return;
  const guest = guestFor(field);
  if (!guest) return;
  const { value = field.textContent } = /** @type {HTMLInputElement} */ (field);
  // Whatever fails, the field is still an ordinary field.
  await code()
    .then((module) => module.serve(description(), field, guest, value))
    .catch((error) => console.warn("Foreword has no suggestions for this field.", error));
}

document.addEventListener("focusin", serve, true);
document.addEventListener("keyup", ({ key }) => key === "Tab" && serve(), true);
document.addEventListener("pointerup", serve, true);
serve();
