// What is known about a site without Python: where its files are, and which models it has.

/** @import { Site } from "./types.js" */

/**
 * Reads the description that `foreword site` puts in `assets/`, which may be on another origin.
 * @param {URL} url
 * @returns {Promise<Site>}
 */
export async function fetchSite(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${url}.`);
  return { ...(await response.json()), root: new URL("..", url).href };
}

/** @param {Site} site @param {string} name */
export const findMode = (site, name) => site.modes.find(({ model }) => model.mode === name);

/** "pt-BR" for a model's "pt_BR". @param {string} language */
export const languageTag = (language) => language.replaceAll("_", "-");

/** "pt" for "pt-BR" or "pt_BR". @param {string} tag */
export const baseLanguage = (tag) => tag.toLowerCase().split(/[-_]/)[0];

/**
 * The name of the first mode in the first of these languages that the site has.
 * @param {Site} site
 * @param {readonly string[]} tags
 */
export function modeForLanguage(site, tags) {
  const inLanguage = (/** @type {string} */ tag) =>
    site.modes.filter(({ model }) => baseLanguage(model.language) === baseLanguage(tag));
  return tags.flatMap(inLanguage).at(0)?.model.mode;
}

/** The mode that opens until the user chooses one. @param {Site} site */
export function defaultMode(site) {
  return (site.followsBrowser && modeForLanguage(site, navigator.languages)) || site.modes[0].model.mode;
}
