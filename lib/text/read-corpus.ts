import { access, constants, stat } from "node:fs/promises";
import { type Control, reportProgress, withControl } from "../compute/control.js";
import { shared, sharedFrom } from "../compute/memory.js";
import { parallel } from "../compute/pool.js";
import { InputError, requireChoice, requireWhole, warnOnConsole } from "../errors.js";
import { LIMITS } from "../limits.js";
import type { Corpus, Text } from "./corpus.js";
import { clipDocuments, readDocuments } from "./documents.js";
import { type ReadOptions, readFailure } from "./files.js";
import { unequalLines } from "./from-lines.js";
import { requireLanguages, SKIP } from "./languages.js";
import { misalignment } from "./misalignment.js";
import { READING, readSides, SIDES_MODULE, type Side, type SidesJob } from "./sides.js";
import { TOKENIZERS, type TokenizerName } from "./tokenizer.js";

/** One file for each language, or one TSV, `|||` or TMX file for all. */
export type CorpusFiles = Readonly<Record<string, string>> | string;

export interface CorpusOptions extends ReadOptions, Control {
  tokenizer?: TokenizerName;
  /** Read only this many aligned lines. */
  lines?: number;
  /** For some languages, a file or files of extra text with no translation. */
  monolingual?: Readonly<Record<string, string | readonly string[]>>;
  /** A file that names each aligned line's document. */
  documents?: string;
  /** For a single file: the languages of its columns in order, with `-` for one to leave out, or those to take from it. */
  languages?: readonly string[];
  /** Told of files that can be read but look wrong. By default the message goes to standard error. */
  onWarning?: (message: string) => void;
}

/** Files this small in all are read before a worker thread could start. */
const SMALL_BYTES = 2_000_000;

/**
 * Reads and tokenizes parallel text, plain or gzipped.
 *
 * @example await readCorpus({ es: "es.txt", en: "en.txt.gz" }, { lines: 100_000 })
 * @example await readCorpus("pairs.tsv", { languages: ["es", "en"] })
 */
export async function readCorpus(files: CorpusFiles, options: CorpusOptions = {}): Promise<Corpus> {
  const { onWarning = warnOnConsole } = options;
  const jobs = await plan(files, options);
  const [{ tokenizer, progress, unaligned }] = jobs;
  const [sides, named] = await withControl(options, async () => {
    const read = await Promise.all([
      progress.total < SMALL_BYTES ? Promise.all(jobs.map(readSides)) : parallel(SIDES_MODULE, readSides, jobs),
      options.documents === undefined ? undefined : readDocuments(options.documents, options),
    ]);
    reportProgress(READING, progress.total, progress.total);
    return [read[0].flat(), read[1]] as const;
  });
  const languages = sides.map((side) => side.language);
  for (const language of unaligned.keys()) requireChoice("language in monolingual", language, languages);
  const lines = alignedLines(sides, options.lines);
  const texts = sides.map((side) => withoutBlankTail(side.text, lines));
  const corpus: Corpus = { languages, texts, lines, tokenizer, inputs: sides.flatMap((side) => side.inputs) };
  if (named) {
    // Blank lines at the end of the text may have names too.
    if (named.lines < lines || sides.every((side) => side.lines < named.lines)) {
      throw unequalLines([sides[0].path, lines], [options.documents as string, named.lines], options.lines);
    }
    corpus.documents = named.lines === lines ? named.documents : clipDocuments(named.documents, lines);
    corpus.inputs.push(named.input);
  }
  for (const message of warnings(sides, lines, typeof files === "string")) onWarning(message);
  return corpus;
}

/** Checks the options, and that every file is there, before any is read. */
async function plan(files: CorpusFiles, options: CorpusOptions): Promise<SidesJob[]> {
  const { tokenizer = "standard", lines, encoding, languages, monolingual = {} } = options;
  requireChoice("tokenizer", tokenizer, TOKENIZERS);
  if (lines !== undefined) requireWhole("lines", lines, 1, LIMITS.lines);
  const known = typeof files === "string" ? languages?.filter((language) => language !== SKIP) : Object.keys(files);
  if (known) {
    requireLanguages(known);
    for (const language of Object.keys(monolingual)) requireChoice("language in monolingual", language, known);
  }
  const aligned =
    typeof files === "string"
      ? [{ path: files }]
      : Object.entries(files).map(([language, path]) => ({ language, path }));
  const unaligned = new Map(Object.entries(monolingual).map(([language, paths]) => [language, [paths].flat()]));
  let total = 0;
  for (const path of [aligned.map((file) => file.path), ...unaligned.values()].flat()) total += await sizeOf(path);
  if (options.documents !== undefined) await sizeOf(options.documents);
  const progress = { done: shared(BigInt64Array, 1), total };
  return aligned.map((file) => ({ ...file, languages, tokenizer, lines, encoding, unaligned, progress }));
}

async function sizeOf(path: string): Promise<number> {
  try {
    await access(path, constants.R_OK);
    return (await stat(path)).size;
  } catch (error) {
    throw readFailure(path, error);
  }
}

/** How many lines the sides share. Blank lines at the end of a file do not count, unless they face text. */
function alignedLines(sides: readonly Side[], limit?: number): number {
  const filled = sides.map(({ text: { lineStarts }, lines }) => lineStarts.indexOf(lineStarts[lines]));
  const empty = filled.indexOf(0);
  if (empty >= 0) throw new InputError(`${sides[empty].path} holds no ${sides[empty].language} words`);
  const lines = Math.max(...filled);
  const [long, short] = [sides[filled.indexOf(lines)], sides.find((side) => side.lines < lines)];
  if (short) throw unequalLines([long.path, lines], [short.path, short.lines], limit);
  return lines;
}

/** The text without the blank lines that follow the first `aligned`. */
function withoutBlankTail(text: Text, aligned: number): Text {
  if (text.lineStarts.length === aligned + 1) return text;
  const kept = text.lineStarts.filter((start, line, starts) => line <= aligned || start > starts[line - 1]);
  return { ...text, lineStarts: sharedFrom(Uint32Array, kept) };
}

/** Holds each language against the first. */
function warnings([first, ...others]: readonly Side[], lines: number, oneFile: boolean): string[] {
  return others.flatMap((other) => {
    const same = !oneFile && first.inputs[0].sha256 === other.inputs[0].sha256;
    const fault = same ? "hold the same text, not translations" : misalignment(first.text, other.text, lines);
    const pair = oneFile
      ? `the ${first.language} and ${other.language} texts of ${first.path}`
      : `${first.path} and ${other.path}`;
    return fault ? [`${pair} ${fault}`] : [];
  });
}
