// Where each key lies, in key units: x in letter keys from the left edge, y in rows from the top.
// A plane is one screenful of keys. The letters sit exactly where the decoders expect them.

/**
 * @typedef {object} Layout the model's letter keys (docs/layouts.md)
 * @property {string} name
 * @property {string} direction
 * @property {{offset: number, keys: string[]}[]} rows
 * @property {Record<string, string[]>} accents
 *
 * @typedef {object} Key
 * @property {string} id its character, or the name of its job
 * @property {"letter" | "character" | "space" | "backspace" | "shift" | "enter" | "emoji" | "plane"} kind
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {string[]} extras what a long press offers
 * @property {string} [hint] the first extra, printed in the key's corner
 *
 * @typedef {"letters" | "digits" | "symbols" | "accents"} PlaneName
 * @typedef {{name: PlaneName, columns: number, rows: number, keys: Key[]}} Plane
 * @typedef {[number, number]} Point
 * @typedef {Pick<Key, "id" | "kind"> & Partial<Key>} Unplaced
 */

const DIGITS = [..."1234567890"];
const SIDE_KEY_WIDTH = 1.5;
const SIDE_KEY_MIN_WIDTH = 1;

const SYMBOL_ROWS = {
  digits: [DIGITS, [..."@#$%&-+()/"], [..."*\"':;!?"]],
  symbols: [[..."[]{}<>^=~`"], [..."€£¥_\\|•°×÷"], [..."…—“”§©✓"]],
};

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
/** @param {PlaneName} name @param {number} width @returns {Unplaced} */
const planeKey = (name, width) => ({ id: name, kind: "plane", width });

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
 * @param {PlaneName} otherPlane @param {number} columns @param {number} y
 * @param {Unplaced[]} guests shift and backspace, where the last row of letters has no room for them
 */
function bottomRow(otherPlane, columns, y, guests = []) {
  const keys = [
    ...guests.filter((key) => key.kind === "shift"),
    planeKey(otherPlane, guests.length ? 1.2 : SIDE_KEY_WIDTH),
    action("emoji"),
    hinted(","),
    action("space", guests.length ? 3 : 4),
    hinted("."),
    ...guests.filter((key) => key.kind === "backspace"),
    action("enter", guests.length ? 1.2 : SIDE_KEY_WIDTH),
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
  const guests = [];
  if (left < SIDE_KEY_MIN_WIDTH) guests.push(action("shift", 1.2));
  else keys.push(...place([action("shift", left)], 0, y));
  if (right < SIDE_KEY_MIN_WIDTH) guests.push(action("backspace", 1.2));
  else keys.push(...place([action("backspace", right)], columns - right, y));

  keys.push(...bottomRow("digits", columns, y + 1, guests));
  return { name: "letters", columns, rows: y + 2, keys };
}

/** @param {PlaneName} name @param {string[][]} rows three of them @param {PlaneName} next @returns {Plane} */
function characterPlane(name, rows, next) {
  const columns = Math.max(DIGITS.length, rows[0].length);
  const keys = [
    ...place(rows[0].map(character), 0, 0),
    ...place(rows[1].map(character), 0, 1),
    ...place([planeKey(next, SIDE_KEY_WIDTH), ...rows[2].map(character)], 0, 2),
    ...place([action("backspace", SIDE_KEY_WIDTH)], columns - SIDE_KEY_WIDTH, 2),
    ...bottomRow("letters", columns, 3),
  ];
  return { name, columns, rows: 4, keys };
}

/**
 * The accented letters also have a plane of their own, for those who cannot hold and slide.
 * @param {Layout} layout @param {PlaneName} name @returns {Plane}
 */
export function buildPlane(layout, name) {
  if (name === "letters") return letterPlane(layout);
  if (name === "digits") return characterPlane(name, SYMBOL_ROWS.digits, "symbols");
  const accents = [...new Set(Object.values(layout.accents).flat())];
  if (name === "symbols") return characterPlane(name, SYMBOL_ROWS.symbols, accents.length ? "accents" : "digits");
  const columns = Math.max(DIGITS.length, Math.ceil((accents.length + 2 * SIDE_KEY_WIDTH) / 3));
  const rows = [0, 1, 2].map((row) => accents.slice(row * columns, (row + 1) * columns));
  return characterPlane(name, rows, "digits");
}

/**
 * The key under a point, or the nearest in its row: there are no dead gaps.
 * @param {Plane} plane @param {Point} point
 */
export function keyAt(plane, [x, y]) {
  const row = Math.min(Math.max(Math.floor(y), 0), plane.rows - 1);
  const distance = (/** @type {Key} */ key) => Math.max(key.x - x, x - key.x - key.width);
  return plane.keys.filter((key) => key.y === row).reduce((best, key) => (distance(key) < distance(best) ? key : best));
}
