// The messages of foreword/page/keystrokes.py, and what the parts of a field share.
// Lengths are in UTF-16 units, except `grown`, which is in code points.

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
  | { type: "shifted"; shift: Shift }
  | { type: "moved" | "undone" | "restart" | "look" };

/** Puts `text` in place of the selection, `left` units before it and `right` after; if `apart`, as its own undo step. */
export type Edit = { text: string; left: number; right: number; apart: boolean };

export type Offer = { text: string; kind: OfferKind; inline: string };
export type View = { offers: Offer[]; emoji: string | null; capital: boolean; spaced: boolean };
export type Commit = { before: string; text: string; restored: string[] };

/** A word that was changed ("revert") or is in doubt, and what to offer in its place. */
export type Mark = { start: number; end: number; offer: string; kind: "revert" | "doubt" };

export type Reply = {
  edit: Edit | null;
  erase: boolean;
  saved: number;
  marks: Mark[];
  commit: Commit | null;
  view: View | null;
};

export type Reason = { text: string; kind: OfferKind; probability: number | null; ngram: string[]; learned: boolean };

export type Snapshot = { text: string; start: number; end: number; marks: Mark[] };
export type Change = { from: number; removed: string; inserted: string };

/** "typing" may share an undo step with its neighbours, a "step" stands alone, and a "restore" is the owner's own. */
export type Update = { before: Snapshot; after: Snapshot; change: Change; kind: "typing" | "step" | "restore" };

/** An undo history that takes the browser's place. Each call gives the text to show, if there is one. */
export type History = Record<"undo" | "redo", () => Snapshot | undefined>;

/** How a field reaches one kind of element. Offsets count in the text that `read` gives. */
export interface Adapter {
  element: HTMLElement;
  /** Whether Enter just adds a line break. */
  takesEnter: boolean;
  /** Where the text is on the screen. `follow` comes first, and `element` must be in the page. */
  geometry: {
    element?: HTMLElement;
    follow(caret: number, reach: number): void;
    range(start: number, end: number): Range;
  };
  read(): { text: string; start: number; end: number };
  select(start: number, end: number): void;
  /** So that the browser or the host's editor can undo it. */
  replace(text: string, start: number, end: number, apart: boolean): void;
  /** One of `execCommand`'s, or "enter". */
  command(name: string): void;
  overwrite(text: string): void;
  afterUndo?(): void;
}

/** As much of the engine as a field uses. Calls are answered in order. */
export type Engine = Pick<import("../engine/engine.js").Engine, "state" | "model" | "call" | "on">;

/** Adds a listener for as long as the field lives. */
export type Listen = <E extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: E) => unknown,
  capture?: boolean,
) => void;

/** Writes a suggestion into an element. */
export type Paint = (element: HTMLElement, text: string) => void;
