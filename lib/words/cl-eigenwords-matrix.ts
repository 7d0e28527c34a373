/** The matrix G^(−1/4) √H G^(−1/4) of CL-Eigenwords, as products over counts that do not depend on b. */
import { type Dense, splitRows } from "../compute/dense.js";
import { shared, sharedFrom } from "../compute/memory.js";
import { mirroredProduct, type PlacedBlock } from "../compute/mirrored-product.js";
import type { Sparse } from "../compute/sparse.js";
import type { Factored } from "../compute/sparse-products.js";
import { type Operator, sparseBridge } from "../linalg/operator.js";
import type { FirstPassMemo } from "../linalg/subspace-iteration.js";
import type { Corpus, Text } from "../text/corpus.js";
import { pairCounts } from "./context-counts.js";
import { blockStart, type FeatureLayout, featureCounts, inverseFourthRoot, layOut } from "./features.js";
import { offsetFolds, sentenceRoots } from "./sentence-counts.js";

interface Counts {
  layouts: FeatureLayout[];
  total: number;
  /** For each language, in its own coordinates: blocks that, with their transposes, hold the roots of Cᵀ V and Vᵀ C. */
  contexts: PlacedBlock[][];
  sentences: Sparse;
  /** The matrix that was last made from them. */
  weighted?: WeightedCounts;
}

export interface WeightedCounts {
  layouts: FeatureLayout[];
  /** b for each language. */
  weights: number[];
  operator: Operator;
  /** G^(−1/4) for the words and contexts. */
  scales: Float64Array;
  /** Bᵀ, whose row scales are G^(−1/4) for the sentences. */
  links: Factored & { rowScales: Float32Array };
  memo: FirstPassMemo;
}

const lastCounted = new WeakMap<Corpus, Counts>();
const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A pair of words is the first as a context of the second, and the second as a context of the first. */
async function contextRoots(text: Text, { size, window }: FeatureLayout): Promise<PlacedBlock[]> {
  const own = { first: 0, size, window };
  return (await pairCounts(text, size, window, true)).flatMap((matrix, at) => [
    { matrix, row: blockStart(own, -at - 1), column: 0 },
    { matrix, row: 0, column: blockStart(own, at + 1) },
  ]);
}

async function count(corpus: Corpus, sizes: number[], windows: number[]): Promise<Counts> {
  const { layouts, total } = layOut(sizes, windows);
  if (same(lastCounted.get(corpus)?.layouts, layouts)) return lastCounted.get(corpus) as Counts;
  lastCounted.delete(corpus);
  const contexts = await Promise.all(layouts.map((layout, at) => contextRoots(corpus.texts[at], layout)));
  const counts = { layouts, total, contexts, sentences: await sentenceRoots(corpus, layouts, total) };
  lastCounted.set(corpus, counts);
  return counts;
}

function weigh(
  { texts, lines }: Corpus,
  { layouts, total, contexts, sentences }: Counts,
  weights: number[],
): WeightedCounts {
  const [scales, linkScales] = [new Float64Array(total), shared(Float32Array, total)];
  const sentenceWeights = new Float64Array(lines);
  for (const [language, { first, size, window }] of layouts.entries()) {
    const [text, b] = [texts[language], weights[language]];
    const { tokens, lineStarts } = text;
    const [all, aligned] = [tokens.length, lineStarts[lines]].map((end) => featureCounts(text, size, window, end));
    for (let at = 0; at < all.length; at++) {
      scales[first + at] = inverseFourthRoot(all[at] + b * aligned[at]);
      linkScales[first + at] = aligned[at] > 0 ? Math.sqrt(b) * scales[first + at] : 0;
    }
    for (let line = 0; line < lines; line++) sentenceWeights[line] += 2 * b * (lineStarts[line + 1] - lineStarts[line]);
  }
  const rowScales = shared(Float32Array, lines);
  for (let line = 0; line < lines; line++) rowScales[line] = inverseFourthRoot(sentenceWeights[line]);
  const links = { ...sentences, rowScales, folds: offsetFolds(layouts), columnScales: linkScales };

  // E links no language with another, and no word with a word or context with a context.
  const heights = layouts.map(({ size, window }) => size * (2 * window + 1));
  const parts = layouts.map(({ first }, at) => ({
    blocks: contexts[at],
    scales: sharedFrom(Float32Array, scales.subarray(first, first + heights[at])),
  }));
  const direct = (x: Dense, out: Dense): Promise<unknown> => {
    const [inputs, outputs] = [splitRows(x, heights), splitRows(out, heights)];
    return Promise.all(parts.map((part, at) => mirroredProduct(part, inputs[at], outputs[at])));
  };
  const oneSide = layouts.map(({ first, size }) => ({ start: first, end: first + size }));
  const operator = { size: total, direct, oneSide, bridge: sparseBridge(links) };
  return { layouts, weights, operator, scales, links, memo: {} };
}

/** The matrix for V, h and b of each language. The last one made stays with the corpus, and so do its counts. */
export async function clEigenwordsMatrix(
  corpus: Corpus,
  sizes: number[],
  windows: number[],
  weights: number[],
): Promise<WeightedCounts> {
  const counts = await count(corpus, sizes, windows);
  if (!counts.weighted || !same(counts.weighted.weights, weights)) counts.weighted = weigh(corpus, counts, weights);
  return counts.weighted;
}
