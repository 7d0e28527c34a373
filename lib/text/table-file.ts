/** Corpora in one file with a line for each sentence and its translations: TSV, or `source ||| target`. */
import { formatCount, InputError } from "../errors.js";
import { splitCells } from "./cells.js";
import type { Source } from "./files.js";
import { findLanguage, languageName, requireLanguages, SKIP } from "./languages.js";

/** Some rows of a corpus. Each has a sentence for each of `languages`, which is the same in all of a file's batches. */
export interface Rows {
  languages: readonly string[];
  rows: string[][];
}

/** How many lines are looked at to learn a file's form. */
const HEAD_LINES = 1000;
const GENERIC_HEADER = /^((source|target|src|tgt|trg|original|translation)([ _]?(text|sentence))?|sentence ?_?\d)$/i;

const isFilled = (text: string): boolean => text.trim() !== "";

/** How one file's lines become rows. */
class Layout {
  readonly languages: readonly string[];
  private readonly separator: string;
  private readonly width: number;
  /** The column of each language. */
  private readonly columns: number[];
  /** How many lines the header and all above it take. */
  private readonly skipped: number;
  /** Whether quotes enclose cells, as in a spreadsheet's file, or belong to the sentences. */
  private quoted: boolean;

  constructor(
    private readonly path: string,
    head: readonly string[],
    named: readonly string[] | undefined,
  ) {
    if (!head.some(isFilled)) throw new InputError(`${path} holds no sentences`);
    const separated = head.find((line) => /\t|\|\|\|/.test(line));
    if (separated === undefined) {
      throw new InputError(
        `${path}, line ${formatCount(head.findIndex(isFilled) + 1)}: no tab or ||| between a sentence and its ` +
          "translation; a corpus in one file must be tab-separated, use |||, or be TMX with a name that ends in .tmx",
      );
    }
    this.separator = separated.includes("|||") ? "|||" : "\t";
    this.quoted = this.separator === "\t" && !head.some((line) => splitCells(line, "\t").bareQuote);
    // A header is the first row that fills two cells, so a title may stand above it.
    const first = head.findIndex((line) => this.split(line).filter(isFilled).length >= 2);
    if (first < 0) throw new InputError(`${path} does not begin with sentences in two columns`);
    const cells = this.split(head[first]).map((cell) => cell.trim());
    const labels = cells.filter(isFilled);
    this.languages = named?.filter((language) => language !== SKIP) ?? this.languagesOfHeader(labels);
    requireLanguages(this.languages);
    const headed = this.languages.map((language) => findLanguage(cells, language));
    const byHeader = !headed.includes(-1) && new Set(headed).size === headed.length;
    this.columns = byHeader ? headed : this.languages.map((language) => (named as string[]).indexOf(language));
    this.width = byHeader ? cells.findLastIndex(isFilled) + 1 : (named as string[]).length;
    this.skipped = byHeader || labels.every((label) => GENERIC_HEADER.test(label)) ? first + 1 : 0;
  }

  /** The rows of `lines`, which follow the first `before` lines of the file. */
  rows(lines: readonly string[], before: number): string[][] {
    const skipped = Math.max(0, this.skipped - before);
    return lines.slice(skipped).map((line, index) => {
      const cells = this.fit(this.split(line), before + skipped + index + 1);
      return this.columns.map((column) => cells[column] ?? "");
    });
  }

  private split(line: string): string[] {
    if (this.quoted) {
      const { cells, bareQuote } = splitCells(line, this.separator);
      if (!bareQuote) return cells;
      this.quoted = false;
    }
    return line.split(this.separator);
  }

  /** Forgives blank lines, repeated separators and empty last columns, none of which leaves a doubt. */
  private fit(cells: string[], line: number): string[] {
    if (cells.length === this.width) return cells;
    const filled = cells.filter(isFilled);
    if (filled.length === 0 || filled.length === this.width) return filled;
    if (cells.length > this.width && !cells.slice(this.width).some(isFilled)) return cells;
    const separator = this.separator === "\t" ? "a tab" : this.separator;
    const advice =
      cells.length > this.width
        ? `remove ${separator} from inside a sentence, or name every column with --languages, using ${SKIP} for one to leave out`
        : `put ${separator} between each two languages, and no line break inside a sentence`;
    const columns = `${cells.length} column${cells.length === 1 ? "" : "s"}`;
    throw new InputError(`${this.path}, line ${formatCount(line)}: ${columns}, not ${this.width}; ${advice}`);
  }

  /** `id` is Indonesian's code, but in a header it more often numbers the rows. */
  private languagesOfHeader(labels: readonly string[]): string[] {
    const isCode = (label: string): boolean => /^(?!id$)[a-z]{2}([-_]\w{2,4})?$/i.test(label) && !!languageName(label);
    if (labels.every(isCode)) return labels.map((label) => label.slice(0, 2).toLowerCase() + label.slice(2));
    throw new InputError(
      `${this.path} does not name its languages; give them in order, as in --languages es,en, or in a header row of codes`,
    );
  }
}

/** Reads the rows of a TSV or `|||` file. A header row may name the languages, or say which columns hold `named`. */
export async function* tableRows(source: Source, named?: readonly string[]): AsyncGenerator<Rows> {
  let layout: Layout | undefined;
  let waiting: string[] = [];
  let done = 0;
  const take = (): Rows => {
    layout ??= new Layout(source.path, waiting.slice(0, HEAD_LINES), named);
    const rows = layout.rows(waiting, done);
    done += waiting.length;
    waiting = [];
    return { languages: layout.languages, rows };
  };
  for await (const batch of source.lineBatches()) {
    waiting = waiting.concat(batch);
    if (layout || waiting.length >= HEAD_LINES) yield take();
  }
  yield take();
}
