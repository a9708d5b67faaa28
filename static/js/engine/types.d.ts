/** A file of the site, with its Subresource Integrity hash. */
export type SiteFile = { path: string; size: number; integrity: string };

export type Layout = {
  name: string;
  direction: "ltr" | "rtl";
  rows: { offset: number; keys: string[] }[];
  accents: Record<string, string[]>;
};

export type Model = { mode: string; name: string; language: string; layout: Layout; opening: string[] };

export type PythonFiles = { folder: string; lock: object; wasm: SiteFile; stdlib: SiteFile; engine: SiteFile };

/** What `foreword site` writes into the page. */
export type Site = {
  version: string;
  live: boolean;
  python: PythonFiles;
  modes: { file: SiteFile; model: Model }[];
};

/** What `foreword site` writes into the service worker. */
export type Release = {
  version: string;
  live: boolean;
  pages: Record<string, string>;
  files: SiteFile[];
  models: SiteFile[];
};

/** Where the site's files come from and are kept. With `verify`, kept files are checked again. */
export type Source = { root: string; cacheName: string; verify: boolean };
