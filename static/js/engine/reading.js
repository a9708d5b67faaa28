// A second Python that reads the user's files. It has the readers, which typing does not need and so never downloads,
// and it ends with the job: a huge or damaged file can neither slow the keyboard nor take its memory.

import { downloadsStored } from "./downloads.js";
import { readModel } from "./models.js";
import { Python } from "./python.js";

/** @import { Source } from "./types.js" */

/**
 * What foreword/readers/calls.py reports.
 * @typedef {{ask: "authors", authors: [string, number][]} | {ask: "column", file: string, columns: string[]}} Question
 * @typedef {{lesson: string, words: number, files: string[], known: number, own_words: string[], left_out: string[]}} Lesson
 */

/**
 * @param {File[]} files
 * @param {object} job
 * @param {Source} job.source
 * @param {string} job.mode the model that is typed with
 * @param {Record<string, number>} job.learned the fingerprints of earlier texts
 * @param {(question: Question) => Promise<unknown>} job.ask
 * @param {(share: number | null) => void} job.onProgress
 * @param {AbortSignal} job.signal
 * @returns {Promise<Lesson>}
 */
export async function readFiles(files, { source, mode, learned, ask, onProgress, signal }) {
  const { site, storage } = source;
  if (signal.aborted) throw new Error("It was stopped.");
  // With `verify` it starts from no snapshot, which would be of the other Python.
  const python = new Python({ site: { ...site, python: { ...site.python, ...site.readers } }, storage, verify: true });
  const stop = () => python.end(new Error("It was stopped."));
  signal.addEventListener("abort", stop);
  try {
    const [model] = await Promise.all([readModel(mode, source, () => {}), python.booted]);
    await python.open([model]);
    await python.call("start_learning", { paths: await python.run("mount", files), learned });
    for (let answer; ; ) {
      const report = await python.call("continue_learning", { answer });
      if (report.lesson) {
        await Promise.all([downloadsStored(), python.run("keep")]); // so that the next files are read offline
        return report;
      }
      onProgress(report.share ?? null);
      answer = report.ask ? await ask(report) : undefined;
    }
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}
