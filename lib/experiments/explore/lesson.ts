import { type Dataset, findDataset, goldDictionaries, loadCorpus } from "../../datasets/index.js";
import { InputError } from "../../errors.js";
import { type Estimate, stratifiedInterval, stratifiedLead } from "../../evaluation/bootstrap.js";
import { type Dictionary, reversedDictionary } from "../../evaluation/dictionary.js";
import { evaluateTranslation, firstHits, type TranslationScore } from "../../evaluation/translation.js";
import { formatNumber } from "../../report/table.js";
import type { Corpus } from "../../text/corpus.js";
import { OTHER, type Vocabulary, vocabularyOf } from "../../text/vocabulary.js";
import { dice } from "../../words/alignment/index.js";
import type { WordModel } from "../../words/model.js";
import type { Ranker } from "../../words/ranker.js";
import { directionsOf, loadGold, type Pair } from "../gold.js";
import { type TestSet, testSetsOf } from "../task.js";

/** A test set with those of its words that a method could get right. */
export interface LessonTest extends TestSet, Dictionary {}

/** What the teaching notebooks work on. Unlike a `Task`, it can be had for a folder with no dictionary. */
export interface Lesson {
  dataset: Dataset;
  corpus: Corpus;
  pair: Pair;
  /** V, and the vocabularies of the pair. */
  vocab: number;
  vocabularies: Vocabulary[];
  /** None is empty. */
  tests: LessonTest[];
  /** Where the right answers come from. */
  gold: string;
  /** Whether they are a dictionary's. If not, they were guessed from the text, and a score is only an agreement. */
  hasDictionary: boolean;
}

/** A model's result on all the test sets of a lesson. */
export interface LessonScore {
  /** In the order of `tests`. */
  scores: TranslationScore[];
  meanP1: Estimate;
}

type Material = Pick<Lesson, "dataset" | "corpus" | "pair" | "vocab" | "vocabularies">;

function testsOf({ dataset, pair, vocabularies }: Material, dictionaries: readonly Dictionary[]): LessonTest[] {
  const tests = testSetsOf({ pair, bands: dataset.bands }).map((set) => {
    const { side, ranks } = set;
    const entries = vocabularies[side].words
      .slice(ranks.first - 1, ranks.last)
      .map((word) => [word, dictionaries[side].translations.get(word) ?? []] as const)
      .filter(([, answers]) => answers.some((answer) => vocabularies[1 - side].idOf(answer) !== OTHER));
    return { ...set, translations: new Map(entries) };
  });
  return tests.filter(({ translations }) => translations.size > 0);
}

/** The pairs of words that are each other's first choice by the Dice coefficient, which owes nothing to vectors. */
async function guessedDictionaries({ corpus, pair: [from, to], vocab }: Material): Promise<Dictionary[]> {
  const rankers = await dice(corpus, { from, to, vocab });
  const firstChoices = async ({ source, rank }: Ranker): Promise<(number | undefined)[]> => {
    const ids = source.words.map((_, at) => at + 1);
    return [undefined, ...(await rank(ids, 1)).map(([best]) => best?.id)];
  };
  const [forth, back] = [await firstChoices(rankers[0]), await firstChoices(rankers[1])];
  const { source, target } = rankers[0];
  const translations = new Map<string, string[]>();
  for (const [id, partner] of forth.entries()) {
    if (partner && back[partner] === id) translations.set(source.wordOf(id), [target.wordOf(partner)]);
  }
  return [{ translations }, reversedDictionary({ translations })];
}

/** Reads a data set's pair of languages, and the words to test on. V is by default the data set's. */
export async function loadLesson(nameOrFolder?: string, size?: number): Promise<Lesson> {
  const dataset = findDataset(nameOrFolder);
  const { pair } = dataset;
  const corpus = await loadCorpus(dataset);
  const vocab = size ?? dataset.vocab;
  const vocabularies = corpus.texts.map((text) => vocabularyOf(text, vocab));
  const material = { dataset, corpus, pair, vocab, vocabularies };
  if (directionsOf(pair).some((direction) => goldDictionaries(dataset, ...direction).length > 0)) {
    const { title, dictionaries } = await loadGold(dataset, pair, {});
    const tests = testsOf(material, dictionaries);
    if (tests.length > 0) return { ...material, tests, gold: title, hasDictionary: true };
  }
  const tests = testsOf(material, await guessedDictionaries(material));
  if (tests.length === 0) throw new InputError(`no line of ${dataset.name} has words in both ${pair.join(" and ")}`);
  return { ...material, tests, gold: "word pairs guessed from the text by the Dice coefficient", hasDictionary: false };
}

/** The sentences with which a notebook names its data and its right answers. */
export function describeLesson({ dataset, corpus, pair, gold, hasDictionary }: Lesson): string {
  const { name, title, isPapers } = dataset;
  return [
    `Data: ${name}${title === name ? "" : ` (${title})`}, read as ${formatNumber(corpus.lines, 0)} lines of ${pair.join(" and ")}.`,
    `This is ${isPapers ? "" : "not "}the paper's corpus.`,
    hasDictionary
      ? `Translations are scored against ${gold}.`
      : `No dictionary covers its words, so translations are scored against ${gold}: read each P@1 as agreement ` +
        `with that guess, not as accuracy. To score against your own, put ${pair.join("-")}.txt in the data set's folder.`,
  ].join(" ");
}

/** Scores a model on the lesson's test words, whatever text it was fitted on. A word that it lacks counts as wrong. */
export async function scoreModel({ tests, vocabularies }: Lesson, model: WordModel): Promise<LessonScore> {
  const scores: TranslationScore[] = [];
  for (const test of tests) {
    const [own, source] = [model.ranker(test), vocabularies[test.side]];
    const rank: Ranker["rank"] = async (ids, top) => {
      const ownIds = ids.map((id) => own.source.idOf(source.wordOf(id)));
      return (await own.rank(ownIds, top)).map((matches, at) => (ownIds[at] === OTHER ? [] : matches));
    };
    scores.push(await evaluateTranslation({ source, target: own.target, rank }, test, test.ranks));
  }
  return { scores, meanP1: stratifiedInterval(firstHits(scores, true)) };
}

/** The change from `second` to `first`, word by word: `a clear gain (+2.1 points, 95% interval +1.0 to +3.2)`. */
export function describeLead(first: LessonScore, second: LessonScore): string {
  const { value, low, high } = stratifiedLead(firstHits(first.scores, true), firstHits(second.scores, true));
  const signed = (points: number): string => `${points < 0 ? "−" : "+"}${formatNumber(Math.abs(points), 1)}`;
  const verdict = low > 0 ? "a clear gain" : high < 0 ? "a clear loss" : "no clear change";
  return `${verdict} (${signed(value)} points, 95% interval ${signed(low)} to ${signed(high)})`;
}
