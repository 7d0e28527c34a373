import type { Command } from "commander";
import type { EuroparlOptions } from "../../datasets/europarl.js";
import { LIMITS } from "../../limits.js";
import { addOptions } from "../options.js";
import { labelled, printResult, warn } from "../output.js";
import { whole } from "../parsers.js";

type Options = EuroparlOptions & { list?: boolean; json?: boolean };

export function register(program: Command): void {
  const command = program
    .command("data")
    .description("get the paper's corpus, or another Europarl pair, and the MUSE dictionaries")
    .argument("[pair]", "a language with English, such as fr-en (default: es-en)")
    .option("--lines <N>", "how many lines to keep (default: the paper's 500000)", whole(1, LIMITS.lines))
    .option("--archive <file>", "use this Europarl archive, which you have already downloaded")
    .option("--mirror <url>", "ask this server for the same paths, instead of the publishers' servers")
    .option("--no-dictionaries", "leave the dictionaries out")
    .option("--list", "download nothing, and list the data sets that are present");
  addOptions(command, "json").action((pair, options: Options) => (options.list ? list(options) : get(pair, options)));
}

async function list(options: Options): Promise<void> {
  const { findDataset, listDatasets } = await import("../../datasets/dataset.js");
  const datasets = listDatasets().map((name) => findDataset(name));
  const chosen = findDataset().name;
  const rows = datasets.map(({ name, title, languages }): [string, string] => [
    name === chosen ? `${name} (default)` : name,
    `${title}: ${languages.join(" ")}`,
  ]);
  printResult(options, { default: chosen, datasets }, labelled(rows));
}

async function get(pair: string | undefined, options: Options): Promise<void> {
  const { getEuroparl, LICENCES } = await import("../../datasets/europarl.js");
  const { dataset, warning } = await getEuroparl({ ...options, pair });
  if (warning) warn(warning);
  const text = labelled([
    ["data set", dataset.title],
    ["folder", dataset.folder],
    ...LICENCES.map((licence): [string, string] => ["licence", licence]),
    ["next", `eigenwords table1${dataset.isPapers ? "" : ` --dataset ${dataset.name}`}`],
  ]);
  printResult(options, { ...dataset, licences: LICENCES }, text);
}
