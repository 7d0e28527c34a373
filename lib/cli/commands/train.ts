import { type Command, Option } from "commander";
import type { DocumentOptions } from "../../documents/methods.js";
import { formatCount } from "../../errors.js";
import { SKIP } from "../../text/languages.js";
import type { CorpusOptions } from "../../text/read-corpus.js";
import { requireLanguageCount } from "../../words/language-counts.js";
import type { WordMethodOptions } from "../../words/methods.js";
import { perLanguage, resolveWeights } from "../../words/settings.js";
import { addCorpusArguments, corpusFiles, readCorpusArguments } from "../corpus.js";
import { describeModel } from "../describe.js";
import { addOptions, SOLVER_OPTIONS } from "../options.js";
import { labelled, printResult } from "../output.js";
import { languageFiles } from "../parsers.js";
import { METHOD_OPTIONS, OTHER_DEFAULTS, ownOptions, requireRead } from "../train-methods.js";

type TrainOptions = WordMethodOptions &
  DocumentOptions &
  Omit<CorpusOptions, "monolingual"> & { method: string; out: string; monolingual?: string[]; json?: boolean };

/** Unlike a corpus's own files, a language may have several. */
function unalignedFiles(args: readonly string[]): Record<string, string[]> {
  const files = new Map<string, string[]>();
  for (const [language, path] of args.flatMap((argument) => Object.entries(languageFiles([argument])))) {
    files.set(language, [...(files.get(language) ?? []), path]);
  }
  return Object.fromEntries(files);
}

/** Finds what would otherwise fail only after the corpus is read. */
async function checkSettings(languages: readonly string[] | undefined, options: TrainOptions): Promise<void> {
  const { solverSettings } = await import("../../linalg/solver-options.js");
  solverSettings(options);
  if (!languages) return;
  requireLanguageCount(options.method, languages.length);
  for (const name of ["vocab", "window"] as const) perLanguage(name, languages, options[name], 0);
  resolveWeights(languages, options.b);
}

async function train(args: string[], options: TrainOptions, command: Command): Promise<void> {
  const { method, out } = options;
  const given = command.options.filter((option) => option.attributeName() in options);
  requireRead(method, given);
  const [files, monolingual] = [corpusFiles(args), unalignedFiles(options.monolingual ?? [])];
  await checkSettings(
    typeof files === "string" ? options.languages?.filter((name) => name !== SKIP) : Object.keys(files),
    options,
  );
  const { checkOutputFile } = await import("../../io/atomic.js");
  const aligned = typeof files === "string" ? files : Object.values(files);
  await checkOutputFile(out, [aligned, Object.values(monolingual), options.documents ?? []].flat(2));

  const [corpus, { trainWords, WORD_METHODS }, { saveModel }] = await Promise.all([
    readCorpusArguments(args, { ...options, monolingual }),
    import("../../words/methods.js"),
    import("../../io/model-file.js"),
  ]);
  const fit = WORD_METHODS.includes(method) ? trainWords : (await import("../../documents/methods.js")).trainDocuments;
  const model = await fit(method, corpus, options);
  await saveModel(model, out);
  const seconds = Math.round(performance.now()) / 1000;
  const { value, text } = describeModel(model);
  const summary = `Saved ${out}, from ${formatCount(corpus.lines)} lines, in ${seconds.toFixed(1)} s.`;
  printResult(options, { ...value, out, seconds }, `${text}\n\n${summary}`);
}

export function register(program: Command): void {
  const command = program
    .command("train")
    .description("fit a model to parallel text and save it as one file")
    .usage("es=FILE en=FILE [more] --out MODEL [options]")
    .requiredOption("--out <model>", "the file to write")
    .addOption(
      new Option("--method <name>", "what to fit").choices(Object.keys(METHOD_OPTIONS)).default("cl-eigenwords"),
    )
    .action(train);
  addOptions(addCorpusArguments(command), "tokenizer", "vocab", "threads", "json").helpOption(true);
  command.optionsGroup("Options of some methods:");
  addOptions(command, "dim", "window", "b", "documents", ...SOLVER_OPTIONS);
  for (const option of ownOptions()) command.addOption(option);
  const reads = Object.entries(METHOD_OPTIONS).map(([method, names]) => [`  ${method}`, names.join(" ")] as const);
  command.addHelpText("after", `\nWhich method reads which:\n${labelled(reads)}\n\n${OTHER_DEFAULTS}`);
}
