// Where each key lies, in key units: x in letter keys from the left edge, y in rows from the top.
// A plane is one screenful of keys. The letters sit exactly where the decoders expect them.

/** @import { Layout } from "../../engine/types.js" */

/**
 * @typedef {object} Key
 * @property {string} id its character, or the name of its job
 * @property {"letter" | "character" | "space" | "backspace" | "shift" | "enter" | "emoji" | "plane"} kind
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {string[]} extras what a long press offers
 * @property {string} [face] what a key that changes the plane shows
 * @property {string} [hint] the first extra, printed in the key's corner
 *
 * @typedef {{name: string, face: string}} Destination a plane, and what the key that leads to it shows
 * @typedef {{name: string, columns: number, rows: number, keys: Key[]}} Plane
 * @typedef {[number, number]} Point
 * @typedef {Pick<Key, "id" | "kind"> & Partial<Key>} Unplaced
 */

const DIGITS = [..."1234567890"];
const SIDE_KEY_WIDTH = 1.5;
const SIDE_KEY_MIN_WIDTH = 1;
/** How far letters and the space bar reach into other keys: a stray backspace or period cannot be corrected. */
const REACH = 0.12;

/** Two full rows, and one between the side keys. */
const PAGE_SIZE = 27;
const DIGITS_PAGE = { name: "digits", face: "123", characters: [..."1234567890@#$%&-+()/*\"':;!?"] };
const SYMBOLS_PAGE = { name: "symbols", face: "#+=", characters: [..."[]{}<>^=~`€£¥_\\|•°×÷…—“”§©✓"] };

/** @type {Record<string, string>} */
const SYMBOL_EXTRAS = {
  ".": "?!'\"-:;@…",
  ",": "'\"-;:",
  "-": "–—_·",
  "'": "’‘‚‹›",
  '"': "“”„«»",
  "?": "¿؟",
  "!": "¡",
  $: "€£¥₽₹¢",
  "%": "‰",
  "#": "№",
  "+": "±",
  "=": "≠≈",
  "(": "[{<",
  ")": "]}>",
  "©": "®™",
  1: "½¼¹",
  2: "²⅔",
  3: "³¾",
};

/** @param {string} id @returns {Unplaced} */
const character = (id) => ({ id, kind: "character", extras: [...(SYMBOL_EXTRAS[id] ?? "")] });
/** @param {string} id @returns {Unplaced} */
const hinted = (id) => ({ ...character(id), hint: SYMBOL_EXTRAS[id][0] });
/** @param {Key["kind"]} kind @param {number} [width] @returns {Unplaced} */
const action = (kind, width) => ({ id: kind, kind, width });
/** @param {Destination} destination @param {number} width @returns {Unplaced} */
const planeKey = ({ name, face }, width) => ({ id: name, kind: "plane", face, width });

/**
 * Sets keys side by side.
 * @param {Unplaced[]} keys @param {number} x @param {number} y @returns {Key[]}
 */
function place(keys, x, y) {
  let edge = x;
  return keys.map((key) => {
    const width = key.width ?? 1;
    edge += width;
    return { extras: [], ...key, x: edge - width, y, width };
  });
}

/**
 * The row of the space bar, which takes the width that the others leave.
 * @param {Destination} otherPlane @param {number} columns @param {number} y
 * @param {Unplaced[]} displaced shift and backspace, where the last row of letters has no room for them
 */
function bottomRow(otherPlane, columns, y, displaced = []) {
  const keys = [
    ...displaced.filter((key) => key.kind === "shift"),
    planeKey(otherPlane, displaced.length ? 1.2 : SIDE_KEY_WIDTH),
    action("emoji"),
    hinted(","),
    action("space", displaced.length ? 3 : 4),
    hinted("."),
    ...displaced.filter((key) => key.kind === "backspace"),
    action("enter", displaced.length ? 1.2 : SIDE_KEY_WIDTH),
  ];
  const scale = columns / keys.reduce((sum, key) => sum + (key.width ?? 1), 0);
  const scaled = keys.map((key) => ({ ...key, width: (key.width ?? 1) * scale }));
  return place(scaled, 0, y);
}

/** @param {Layout} layout @returns {Plane} */
function letterPlane(layout) {
  const columns = Math.max(...layout.rows.map((row) => row.offset + row.keys.length));
  const keys = layout.rows.flatMap((row, y) => {
    const letters = row.keys.map((id, column) => {
      const hint = y === 0 && row.keys.length >= DIGITS.length ? DIGITS[column] : undefined;
      const extras = [...(hint ?? ""), ...(layout.accents[id] ?? [])];
      return /** @type {Unplaced} */ ({ id, kind: "letter", hint, extras });
    });
    return place(letters, row.offset, y);
  });

  const y = layout.rows.length - 1;
  const left = layout.rows[y].offset;
  const right = columns - left - layout.rows[y].keys.length;
  const displaced = [];
  if (left < SIDE_KEY_MIN_WIDTH) displaced.push(action("shift", 1.2));
  else keys.push(...place([action("shift", left)], 0, y));
  if (right < SIDE_KEY_MIN_WIDTH) displaced.push(action("backspace", 1.2));
  else keys.push(...place([action("backspace", right)], columns - right, y));

  keys.push(...bottomRow(DIGITS_PAGE, columns, y + 1, displaced));
  return { name: "letters", columns, rows: y + 2, keys };
}

/**
 * The planes other than the letters, in the order that one key steps through them.
 * Accented letters are among them for those who cannot hold and slide.
 * @param {Layout} layout
 */
function pages(layout) {
  const accents = [...new Set(Object.values(layout.accents).flat())];
  const accentPages = Array.from({ length: Math.ceil(accents.length / PAGE_SIZE) }, (_, index) => {
    const characters = accents.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE);
    return { name: `accents-${index + 1}`, face: characters.slice(0, 2).join(""), characters };
  });
  return [DIGITS_PAGE, SYMBOLS_PAGE, ...accentPages];
}

/** The layout's own "ABC". @param {Layout} layout */
function alphabetFace(layout) {
  const letters = layout.rows.flatMap((row) => row.keys).filter((key) => /\p{L}/u.test(key));
  return letters.sort().slice(0, 3).join("").toUpperCase();
}

/** @param {Layout} layout @param {string} name "letters", or the name of a page @returns {Plane} */
export function buildPlane(layout, name) {
  if (name === "letters") return letterPlane(layout);
  const all = pages(layout);
  const index = all.findIndex((page) => page.name === name);
  const characters = all[index].characters.map(character);
  const columns = DIGITS.length;
  const keys = [
    ...place(characters.slice(0, columns), 0, 0),
    ...place(characters.slice(columns, 2 * columns), 0, 1),
    ...place([planeKey(all[(index + 1) % all.length], SIDE_KEY_WIDTH), ...characters.slice(2 * columns)], 0, 2),
    ...place([action("backspace", SIDE_KEY_WIDTH)], columns - SIDE_KEY_WIDTH, 2),
    ...bottomRow({ name: "letters", face: alphabetFace(layout) }, columns, 3),
  ];
  return { name, columns, rows: 4, keys };
}

/**
 * The key under a point, or the nearest in its row: only an empty row has none.
 * @param {Plane} plane @param {Point} point @returns {Key | undefined}
 */
export function keyAt(plane, [x, y]) {
  const row = Math.min(Math.max(Math.floor(y), 0), plane.rows - 1);
  const distance = (/** @type {Key} */ key) =>
    Math.max(key.x - x, x - key.x - key.width) - (key.kind === "letter" || key.kind === "space" ? 2 * REACH : 0);
  return plane.keys.filter((key) => key.y === row).sort((a, b) => distance(a) - distance(b))[0];
}

/** For where there is no emoji panel. The space bar takes the room. @param {Plane} plane @returns {Plane} */
export function withoutEmoji(plane) {
  const [emoji, space] = ["emoji", "space"].map(
    (id) => /** @type {Key} */ (plane.keys.find(({ kind }) => kind === id)),
  );
  const keys = plane.keys.flatMap((key) => {
    if (key === emoji) return [];
    if (key.y !== emoji.y || key.x < emoji.x || key.x > space.x) return [key];
    return [{ ...key, x: key.x - emoji.width, width: key.width + (key === space ? emoji.width : 0) }];
  });
  return { ...plane, keys };
}
