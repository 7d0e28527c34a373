import { type Estimate, stratifiedInterval, stratifiedLead } from "../../evaluation/bootstrap.js";
import type { Dictionary } from "../../evaluation/dictionary.js";
import { evaluateMeaning, type MeaningScore, type MeaningSet } from "../../evaluation/meaning/index.js";
import { evaluateTranslation, firstHits, type TranslationScore } from "../../evaluation/translation.js";
import type { Corpus } from "../../text/corpus.js";
import { WordModel } from "../../words/model.js";
import type { Ranker } from "../../words/ranker.js";
import type { PerLanguage } from "../../words/settings.js";
import { directionsOf, type Pair } from "../gold.js";
import type { TestSet } from "../task.js";

/** A corpus of two languages and the words to test on. A `Lesson` is one. */
export interface Testbed {
  corpus: Corpus;
  pair: Pair;
  vocab: PerLanguage;
  tests: readonly (TestSet & Dictionary)[];
}

/** How one method fared. */
export interface Scored {
  label: string;
  /** In the order of the tests. */
  scores: TranslationScore[];
  /** Empty for a method that makes no vectors. */
  meaning: MeaningScore[];
}

/** Scores vectors by plain cosine, or else a ranker for each direction. */
export async function scoreOn(
  { pair, tests }: Testbed,
  sets: readonly MeaningSet[],
  label: string,
  learnt: WordModel | readonly Ranker[],
): Promise<Scored> {
  const rankers =
    learnt instanceof WordModel
      ? directionsOf(pair).map(([from, to]) => learnt.ranker({ from, to, similarity: "cosine" }))
      : learnt;
  const scores: TranslationScore[] = [];
  for (const test of tests) scores.push(await evaluateTranslation(rankers[test.side], test, test.ranks));
  return { label, scores, meaning: learnt instanceof WordModel ? await evaluateMeaning(learnt, sets) : [] };
}

/** The mean P@1 over the test sets. */
export function meanP1({ scores }: Pick<Scored, "scores">): Estimate {
  return stratifiedInterval(firstHits(scores));
}

/** How far `first` is ahead of `second` in mean P@1, word by word. */
export function leadOver(first: Pick<Scored, "scores">, second: Pick<Scored, "scores">): Estimate {
  return stratifiedLead(firstHits(first.scores), firstHits(second.scores));
}
