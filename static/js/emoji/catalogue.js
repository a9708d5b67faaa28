// The emoji, with their names and keywords in the model's language (static/emoji/).

/**
 * @typedef {{text: string, name: string, nameWords: string[], keywords: string[], tones: string[]}} Emoji
 * @typedef {{name: string, emoji: Emoji[]}} Group
 */

const LANGUAGES = ["en", "de", "fi", "ru"];

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** @param {string} modelLanguage @returns {Promise<Group[]>} */
export async function loadCatalogue(modelLanguage) {
  const language = LANGUAGES.find((code) => code === modelLanguage.toLowerCase().split(/[-_]/)[0]) ?? "en";
  const response = await fetch(new URL(`../../emoji/${language}.json`, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  /** @type {{name: string, emoji: string[][]}[]} */
  const groups = await response.json();
  return groups.map((group) => ({
    name: group.name,
    emoji: group.emoji.map(([text, name, keywords, ...tones]) => ({
      text,
      name,
      nameWords: wordsOf(name),
      keywords: wordsOf(keywords),
      tones,
    })),
  }));
}

/** Whole words beat beginnings, and names beat keywords. @param {Emoji} emoji @param {string} term */
function match({ nameWords, keywords }, term) {
  const begins = (/** @type {string} */ word) => word.startsWith(term);
  if (nameWords.includes(term)) return 4 + 1 / nameWords.length;
  if (keywords.includes(term)) return 3;
  if (nameWords.some(begins)) return 2 + 1 / nameWords.length;
  return keywords.some(begins) ? 1 : 0;
}

/** The emoji that match every word of the query, best first. @param {Emoji[]} all @param {string} query */
export function search(all, query) {
  const terms = wordsOf(query);
  return all
    .map((emoji) => ({ emoji, score: terms.reduce((product, term) => product * match(emoji, term), 1) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ emoji }) => emoji);
}
