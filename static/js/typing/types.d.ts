// The messages of foreword/page/keystrokes.py. Lengths are in UTF-16 units, except `grown`.

export type Point = [number, number] | number[];
export type Shift = "auto" | "on" | "off" | "lock";
export type OfferKind = "word" | "correction" | "typed" | "revert" | "alternative" | "emoji";

/** The text before, in and after the selection. */
export type Window = [string, string, string];

/** Asks Python for an edit. */
export type Request =
  | { type: "key"; char: string; tap?: Point | null; shift?: Shift; on_screen?: boolean }
  | { type: "backspace" }
  | { type: "swipe"; points: Point[]; shift: Shift }
  | { type: "pick"; text: string; kind: OfferKind }
  | { type: "accept"; slot: number };

/** Tells Python what has happened without it. */
export type Report =
  | { type: "entered"; grown: number }
  | { type: "flush"; finished: boolean }
  | { type: "moved" | "undone" | "restart" | "look" };

/** Puts `text` in place of the selection, `left` units before it and `right` after; if `apart`, as its own undo step. */
export type Edit = { text: string; left: number; right: number; apart: boolean };

export type Offer = { text: string; kind: OfferKind; inline: string };
export type View = { offers: Offer[]; emoji: string | null; capital: boolean; spaced: boolean };
export type Commit = { before: string; text: string };
export type Reply = { edit: Edit | null; erase: boolean; saved: number; commit: Commit | null; view: View | null };

export type Reason = { text: string; kind: OfferKind; probability: number | null; ngram: string[]; learned: boolean };
