/** W with Wᵀ N W ≈ I for a positive definite N that is known only by its products. */

import { combine } from "../../compute/combine.js";
import { checkpoint } from "../../compute/control.js";
import { type Dense, dense } from "../../compute/dense.js";
import { largestEigenpairs } from "../../linalg/eigensolver.js";
import type { Product } from "../../linalg/operator.js";
import { addLowRank } from "./covariances.js";

/** With the solver's guard columns these fill two panels. */
const DEFLATED = 44;
/** Both ends of the spectrum are estimates, so the series is fitted to a wider interval. */
const [LOW_MARGIN, HIGH_MARGIN] = [0.95, 1.15];

/** Each method replaces the contents of its block. */
export interface Whitener {
  /** W X. */
  apply(block: Dense): Promise<void>;
  /** Wᵀ X. */
  applyTransposed(block: Dense): Promise<void>;
}

/**
 * A^(-1/2) X, in place, for A with eigenvalues in c (1 ± t)². Writing A = c (1 − 2tZ + t²), the generating function
 * of Legendre's polynomials gives A^(-1/2) = Σₖ tᵏ Pₖ(Z) / √c, and k terms leave a relative error of tᵏ.
 */
function inverseRoot(product: Product, low: number, high: number, error: number): (block: Dense) => Promise<void> {
  const root = (Math.sqrt(high) + Math.sqrt(low)) / 2;
  const t = (Math.sqrt(high) - Math.sqrt(low)) / (2 * root);
  const [middle, radius] = [(high + low) / 2, (high - low) / 2];
  let spare: Dense[] = [];
  return async (sum) => {
    if (spare[0]?.columns !== sum.columns) spare = [0, 1, 2].map(() => dense(sum.rows, sum.columns));
    let [last, current, image] = spare;
    combine(0, sum, 1 / root, sum);
    current.data.set(sum.data);
    for (let k = 0, power = t; power > error; k++, power *= t) {
      await checkpoint();
      await product(current, image);
      // (k + 1) Pₖ₊₁ = (2k + 1) Z Pₖ − k Pₖ₋₁, with Z = (middle − A) / radius.
      combine(middle / radius, current, -1 / radius, image);
      combine((2 * k + 1) / (k + 1), image, -k / (k + 1), last);
      [last, current] = [current, last];
      combine(power, current, 1, sum);
    }
  };
}

/**
 * W = P (P N P)^(-1/2), to a relative `error`, for an N of `size` rows with no eigenvalue under `floor`. P shrinks N's
 * few largest eigenvalues to the next one, which leaves a spectrum so narrow that a short polynomial inverts its root.
 */
export async function whitener(
  noise: Product,
  { size, floor, error, seed }: { size: number; floor: number; error: number; seed: number },
): Promise<Whitener> {
  const operator = { size, direct: noise, semidefinite: true };
  const { values, vectors } = await largestEigenpairs(operator, DEFLATED, { steps: 6, seed, atMost: true });
  const ceiling = values[values.length - 1];
  const shrinkage = values.map((value) => Math.sqrt(ceiling / value) - 1);
  const shrink = (block: Dense): Promise<void> => addLowRank(vectors, shrinkage, block, block);
  let copy = dense(0, 0);
  const narrowed: Product = async (x, out) => {
    if (copy.columns !== x.columns) copy = dense(size, x.columns);
    copy.data.set(x.data);
    await shrink(copy);
    await noise(copy, out);
    await shrink(out);
  };
  const root = inverseRoot(narrowed, LOW_MARGIN * floor, HIGH_MARGIN * ceiling, error);
  return {
    apply: (block) => root(block).then(() => shrink(block)),
    applyTransposed: (block) => shrink(block).then(() => root(block)),
  };
}
