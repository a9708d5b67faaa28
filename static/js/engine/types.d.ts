/** A file of the site, with its Subresource Integrity hash. */
export type SiteFile = { path: string; size: number; integrity: string };

export type Layout = {
  name: string;
  direction: "ltr" | "rtl";
  rows: { offset: number; keys: string[] }[];
  accents: Record<string, string[]>;
};

export type Model = {
  mode: string;
  /** The mode that is open beside it, for a second language. */
  second?: string;
  name: string;
  language: string;
  layout: Layout;
  opening: string[];
  /** Letters that follow a digit with no space, as in "2nd". A model from disk has none. */
  numberEndings?: string[];
};

export type PythonFiles = { folder: string; lock: object; wasm: SiteFile; stdlib: SiteFile; engine: SiteFile };

/** What `foreword site` says of a site, and the address of its folder. */
export type Site = {
  root: string;
  version: string;
  live: boolean;
  /** Whether a first visit opens in the browser's language, and not in the first mode. */
  followsBrowser: boolean;
  /** The languages that it has a file of labels for. */
  labels: string[];
  /** The language of a community's own labels, which it opens in. */
  language?: string;
  python: PythonFiles;
  /** In place of those two of Python's files, for reading the user's files. */
  readers: Pick<PythonFiles, "stdlib" | "engine">;
  modes: { file: SiteFile; model: Model }[];
};

/** What `foreword site` writes into the service worker. */
export type Release = {
  version: string;
  live: boolean;
  pages: Record<string, string>;
  /** One with a language is needed only beside a model of that language. The page fetches an optional one itself. */
  files: (SiteFile & { language?: string; optional?: boolean })[];
  models: (SiteFile & { language: string })[];
};

/** Where the site's files come from, and how its caches' names begin. With `verify`, kept files are checked again. */
export type Source = { site: Site; storage: string; verify?: boolean };

/** A model's bytes, with the mode that it is and the name that errors give it. */
export type ModelBytes = { mode: string; name: string; bytes: ArrayBuffer };
