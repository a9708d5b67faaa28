// The languages that the page opens in. A first visit takes the browser's; after that they change only when the user says.

import { baseLanguage, defaultMode } from "../engine/site.js";
import { t, useLabels } from "../ui/labels.js";
import { settings } from "./settings.js";
import { site, storageName } from "./site.js";
import { resultOf, transact } from "./storage/database.js";

/** Storage or a download that hangs must not keep the keys away. */
const PATIENCE_MS = 3000;

export const labelLanguages = ["en", ...site.labels.filter((language) => language !== "en")];

export function labelLanguage() {
  const chosen = settings.get("labels");
  return labelLanguages.includes(chosen) ? chosen : (site.language ?? "en");
}

/** Call before anything is drawn, or Python is given a model. */
export async function settleLanguage() {
  const mode = defaultMode(site);
  const labels = site.language ?? navigator.languages.map(baseLanguage).find((each) => labelLanguages.includes(each));
  const isUsual = mode === site.modes[0].model.mode && (labels ?? "en") === labelLanguage();
  if (!isUsual && !(await hasBeenHere())) {
    settings.set("mode", mode);
    settings.set("labels", labels ?? "");
  }
  if (await loadLabels()) translate(document.body);
}

/** @returns {Promise<boolean>} whether they came; if not, the labels stay as they were */
export async function loadLabels() {
  const language = labelLanguage();
  try {
    const url = new URL(`../../labels/${language}.json`, import.meta.url);
    const file = site.labels.includes(language) && (await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) }));
    useLabels(file ? (await file.json()).labels : {});
  } catch {
    return false;
  }
  document.documentElement.lang = language;
  return true;
}

/** Whether this browser holds anything of the user's, or the model that opens unless another is chosen. */
async function hasBeenHere() {
  if (Object.keys(settings.snapshot()).length) return true;
  const holds = (/** @type {"drafts" | "learned"} */ name) =>
    transact(name, "readonly", (store) => resultOf(store.count()));
  const holdsModel = async () => {
    const anyVersion = site.modes[0].file.path.split(".")[0];
    const held = await (await caches.open(storageName("files"))).keys();
    return held.some(({ url }) => url.includes(`${anyVersion}.`));
  };
  const settingsCopy = transact("misc", "readonly", (store) => resultOf(store.get("settings")));
  const signs = [holds("drafts"), holds("learned"), settingsCopy, holdsModel()].map((sign) => sign.catch(() => false));
  const unknown = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, true));
  return Promise.race([Promise.all(signs).then((found) => found.some(Boolean)), unknown]);
}

/** The words of index.html itself, before any of the user's are in it. @param {Element} element */
function translate(element) {
  for (const name of ["aria-label", "title", "placeholder"]) {
    const value = element.getAttribute(name);
    if (value) element.setAttribute(name, t(value));
  }
  for (const child of element.childNodes) {
    if (child instanceof Text) child.data = child.data.replace(/\S(.*\S)?/s, (words) => t(words));
    else if (child instanceof Element && !child.matches("h1, kbd")) translate(child);
  }
}
