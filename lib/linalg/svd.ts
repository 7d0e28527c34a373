import { scaled } from "../compute/dense.js";
import type { Factored } from "../compute/sparse-products.js";
import { type EigenOptions, type Eigenpairs, largestEigenpairs } from "./eigensolver.js";
import { sparseBridge } from "./operator.js";

/** The `dim` largest singular values of a matrix, and its unit singular vectors with one entry for each column. */
export async function truncatedSvd(matrix: Factored, dim: number, options: EigenOptions = {}): Promise<Eigenpairs> {
  const pairs = await largestEigenpairs({ size: matrix.columns, bridge: sparseBridge(matrix) }, dim, options);
  // An eigenvector of [[0, B], [Bᵀ, 0]] is the two singular vectors, each divided by √2.
  scaled(pairs.vectors, new Array(pairs.values.length).fill(Math.SQRT2), undefined, pairs.vectors);
  return pairs;
}
