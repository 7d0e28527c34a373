/** OPCA's two matrices over the words of all languages, as products with sparse matrices. */

import { combine } from "../../compute/combine.js";
import { crossProduct } from "../../compute/cross-product.js";
import { type Dense, denseFrom, rowsOf } from "../../compute/dense.js";
import { multiply } from "../../compute/dense-products.js";
import { requireMemory } from "../../compute/memory.js";
import { columnSums, entryCount, type Sparse } from "../../compute/sparse.js";
import { sparseProduct } from "../../compute/sparse-products.js";
import type { Product } from "../../linalg/operator.js";
import { sideBySide } from "../terms.js";

/** Adds U diag(weights) Uᵀ X to `out`, which may be `x`. */
export async function addLowRank(u: Dense, weights: readonly number[], x: Dense, out: Dense): Promise<void> {
  const inner = (await crossProduct(u, x, false)).map((row, index) => row.map((value) => value * weights[index]));
  await multiply(u, denseFrom(inner), { out, add: true });
}

function columnMeans(matrix: Sparse): Dense {
  return denseFrom(Array.from(columnSums(matrix), (sum) => [sum / matrix.rows]));
}

/** S: each language's covariance DᵀD / n − μμᵀ, as a block on the diagonal. */
export function signal(weights: readonly Sparse[]): Product {
  const means = weights.map(columnMeans);
  const blocks = weights.map((matrix) => sideBySide([matrix], [1 / Math.sqrt(matrix.rows)]));
  return async (x, out) => {
    for (let language = 0, start = 0; language < blocks.length; start += blocks[language++].columns) {
      const [own, ownOut] = [x, out].map((block) => rowsOf(block, start, start + blocks[language].columns));
      await sparseProduct("gram", blocks[language], own, { out: ownOut });
      await addLowRank(means[language], [-1], own, ownOut);
    }
  };
}

/**
 * N = Σₘ (Dₘ − D̄)ᵀ (Dₘ − D̄) / n + γ I, where Dₘ holds language m alone and D̄ is their mean. The sum is that of
 * ΔₖᵀΔₖ over Helmert's contrasts Δₖ = [D₁ … Dₖ, −k Dₖ₊₁] / √(k (k + 1) n), so two languages need only [X, −Y] / √(2n).
 * γ is `ridge` times the sum's mean diagonal entry, so that it keeps its meaning for texts of any length.
 */
export function noise(weights: readonly Sparse[], ridge: number): { product: Product; gamma: number } {
  const [{ rows }, languages] = [weights[0], weights.length];
  requireMemory(4 * (languages + 4) * weights.reduce((sum, one) => sum + entryCount(one), 0), "give fewer lines");
  const contrasts = weights.slice(1).map((_, index) => {
    const k = index + 1;
    const blocks = weights.slice(0, k + 1);
    return sideBySide(
      blocks,
      blocks.map((_, language) => (language < k ? 1 : -k) / Math.sqrt(k * (k + 1) * rows)),
    );
  });
  let trace = 0;
  for (const { values } of contrasts) for (let at = 0; at < values.length; at++) trace += values[at] * values[at];
  const gamma = (ridge * trace) / weights.reduce((words, { columns }) => words + columns, 0);
  const product: Product = async (x, out) => {
    combine(gamma, x, 0, out);
    for (const contrast of contrasts) {
      const [own, ownOut] = [x, out].map((block) => rowsOf(block, 0, contrast.columns));
      await sparseProduct("gram", contrast, own, { out: ownOut, add: true });
    }
  };
  return { product, gamma };
}
