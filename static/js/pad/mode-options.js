// A site's models as the options of a menu: by language, and within a language by kind of writing.

import { findMode, languageTag } from "../engine/site.js";
import { el } from "../ui/element.js";
import { t } from "../ui/labels.js";

/** @import { Site } from "../engine/types.js" */

/**
 * @param {HTMLSelectElement} select
 * @param {Site} site
 * @param {string} [first] to offer a second language beside this mode: none, or a mode in another language
 */
export function fillModes(select, site, first) {
  const languages = [...new Set(site.modes.map(({ model }) => model.language))];
  const taken = findMode(site, first ?? "")?.model.language;
  const entries = languages
    .filter((language) => language !== taken)
    .flatMap((language) => {
      const options = modesIn(site, language).map((mode) => el("option", { value: mode, text: modeLabel(site, mode) }));
      const isGroup = languages.length > 1 && options.length > 1;
      return isGroup ? [el("optgroup", { label: languageName(language) }, ...options)] : options;
    });
  select.replaceChildren(...(first === undefined ? [] : [el("option", { value: "", text: t("None") })]), ...entries);
}

/**
 * The name that a mode's model was given, or its file's where that would not tell it from another.
 * One that is named after its language shows that language's own name.
 * @param {Site} site @param {string} mode
 */
export function modeLabel(site, mode) {
  const { name, language } = findMode(site, mode)?.model ?? {};
  const label = name && site.modes.filter(({ model }) => model.name === name).length === 1 ? name : mode;
  return label === language ? languageName(language) : title(label);
}

/** @param {string} name */
export function title(name) {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** @param {Site} site @param {string} language */
function modesIn(site, language) {
  return site.modes.filter(({ model }) => model.language === language).map(({ model }) => model.mode);
}

/** @param {string} language */
export function languageName(language) {
  const tag = languageTag(language);
  try {
    return title(new Intl.DisplayNames([tag, "en"], { type: "language" }).of(tag) ?? tag);
  } catch {
    return language; // a model may carry a code that is no language tag
  }
}
