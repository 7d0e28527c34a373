import { type Dense, firstColumns, unitRows } from "../../compute/dense.js";
import { type Sparse, sparseFromRows } from "../../compute/sparse.js";
import { sparseProduct } from "../../compute/sparse-products.js";
import { bestOfRow } from "../alignment/lexicon.js";
import type { WordSpace } from "../vector-ranker.js";
import type { Partners } from "./partners.js";

/** The matrix that picks each word's best partner, if it has any. */
function bestPartners(scores: Sparse): Sparse {
  return sparseFromRows(scores.rows, scores.columns, (word, put) => {
    for (const { id } of bestOfRow(scores, word, 1)) put(id, 1);
  });
}

/**
 * Adds to each word's unit vector that of its best partner in each other language, and scales the sum to length 1,
 * `pulls` times over. Two words that choose each other meet at once. Any other word closes in on its partner, but
 * stays further from it than the partner is from its own. So the nearest word by cosine is nearly always the partner.
 */
export async function pullTogether(
  spaces: readonly WordSpace[],
  partners: readonly Partners[],
  pulls: number,
): Promise<WordSpace[]> {
  const choices = partners.map(({ from, to, scores }) => ({ from, to, best: bestPartners(scores) }));
  let units: Dense[] = spaces.map(({ vectors }) => unitRows(vectors));
  for (let pull = 0; pull < pulls; pull++) {
    const sums = units.map((vectors) => firstColumns(vectors, vectors.columns));
    for (const { from, to, best } of choices)
      await sparseProduct("plain", best, units[to], { out: sums[from], add: true });
    units = sums.map(unitRows);
  }
  return spaces.map(({ vocabulary }, language) => ({ vocabulary, vectors: units[language] }));
}
