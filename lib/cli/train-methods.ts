/** The options that only some methods read. `train` refuses one that its method would ignore. */
import { Option } from "commander";
import { InputError } from "../errors.js";
import { LIMITS, RANGES } from "../limits.js";
import { between, repeated, whole } from "./parsers.js";

const SOLVED = ["dim", "steps", "tolerance", "solver", "seed"];

/** By method, in the order of `--help`. A test holds these names against the library's. */
export const METHOD_OPTIONS: Readonly<Record<string, readonly string[]>> = {
  "cl-eigenwords": [...SOLVED, "window", "b", "monolingual"],
  "cl-lsi": SOLVED,
  oscca: [...SOLVED, "window", "monolingual"],
  tscca: [...SOLVED, "window", "monolingual"],
  bilbowa: ["dim", "seed", "window", "monolingual", "epochs", "rate", "balance", "sample"],
  refined: [...SOLVED, "window", "b", "monolingual"],
  "cl-lsi-tfidf": [...SOLVED, "documents"],
  opca: [...SOLVED, "documents", "ridge", "piece"],
  "cl-mds": [...SOLVED, "documents", "anchors", "rounds"],
  "cl-dbn": ["dim", "seed", "documents", "epochs", "rate"],
  tfidf: ["documents"],
};

/** For `--help`, after the defaults of CL-Eigenwords. */
export const OTHER_DEFAULTS =
  "Some methods have defaults of their own; docs/commands.md lists them, and info shows what was used.";

/** The options of `train` that no other command has. */
export function ownOptions(): Option[] {
  return [
    new Option("--monolingual <es=FILE>", "more text with no translation; may be repeated").argParser(repeated),
    new Option("--epochs <N>", "passes over the text (default: more for a smaller corpus)").argParser(
      whole(1, LIMITS.steps),
    ),
    new Option("--rate <R>", "the learning rate").argParser(between(1e-6, 1)),
    new Option("--balance <W>", "weight of the cross-lingual loss against skip-gram's").argParser(
      between(...RANGES.balance),
    ),
    new Option("--sample <S>", "thin out words above this share of the text").argParser(between(...RANGES.sample)),
    new Option("--ridge <R>", "added to the noise, in units of its mean variance (default: 1)").argParser(
      between(...RANGES.ridge),
    ),
    new Option("--piece <N>", "train on pieces of documents of at most N lines (default: 12)").argParser(
      whole(1, LIMITS.lines),
    ),
    new Option("--anchors <N>", "documents to map, at most (default: 2000)").argParser(whole(2, LIMITS.anchors)),
    new Option("--rounds <N>", "rounds of stress minimisation (default: 20)").argParser(whole(0, LIMITS.steps)),
  ];
}

/** Throws if `method` would ignore one of the given options. One that no method lists is read by all. */
export function requireRead(method: string, given: readonly Option[]): void {
  for (const option of given) {
    const readers = Object.keys(METHOD_OPTIONS).filter((name) => METHOD_OPTIONS[name].includes(option.attributeName()));
    if (readers.length > 0 && !readers.includes(method)) {
      throw new InputError(`${method} does not read ${option.long}; it is an option of ${readers.join(", ")}`);
    }
  }
}
