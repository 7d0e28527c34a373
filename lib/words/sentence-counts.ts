import { lineCounts } from "../compute/line-counts.js";
import type { Sparse } from "../compute/sparse.js";
import type { Fold } from "../compute/sparse-products.js";
import type { Corpus } from "../text/corpus.js";
import type { Vocabulary } from "../text/vocabulary.js";
import { blockStart, type FeatureLayout, layOut, offsetsOf } from "./features.js";

function countSentences(
  { texts, lines }: Corpus,
  { layouts, total }: { layouts: FeatureLayout[]; total: number },
  roots: boolean,
): Promise<Sparse> {
  const sides = layouts.map((layout, at) => ({
    ...layout,
    tokens: texts[at].tokens,
    lineStarts: texts[at].lineStarts,
  }));
  return lineCounts(sides, lines, total, roots);
}

/** Jᵀ V: a row for each aligned line, and a column for each word id of each language in turn. */
export function sentenceCounts(corpus: Corpus, vocabularies: readonly Vocabulary[]): Promise<Sparse> {
  const sizes = vocabularies.map(({ size }) => size);
  return countSentences(corpus, layOut(sizes, new Array(sizes.length).fill(0)), false);
}

/**
 * The first factor of the square roots of Jᵀ [V, C]; `offsetFolds` are the second. A line's contexts at one
 * offset are those at the offset before, less one token and plus another. So a row holds the roots of the line's word
 * counts, which stand for all offsets, and two changes for each offset, which stand for it and those beyond.
 */
export function sentenceRoots(corpus: Corpus, layouts: FeatureLayout[], total: number): Promise<Sparse> {
  return countSentences(corpus, { layouts, total }, true);
}

/** The folds that follow `sentenceRoots`: from the outside in, each offset's block is added to the next nearer one. */
export function offsetFolds(layouts: readonly FeatureLayout[]): Fold[] {
  return layouts.flatMap((layout) =>
    offsetsOf(layout.window)
      .slice(1)
      .toReversed()
      .map((offset) => ({
        to: blockStart(layout, offset - Math.sign(offset)),
        from: blockStart(layout, offset),
        rows: layout.size,
      })),
  );
}
