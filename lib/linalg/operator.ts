import { combine } from "../compute/combine.js";
import { type Dense, rowsOf } from "../compute/dense.js";
import { multiply } from "../compute/dense-products.js";
import type { Span } from "../compute/pool.js";
import { transposeSparse } from "../compute/sparse.js";
import { type Factored, type RandomBlock, sparseProduct } from "../compute/sparse-products.js";

/** A product with a block of columns, which replaces the contents of `out`. */
export type Product = (x: Dense, out: Dense) => Promise<unknown>;

/** B, which links the operator's own coordinates with `size` others that the solver never stores. */
export interface Bridge {
  size: number;
  /** B Bᵀ X. */
  gram: Product;
  /** Makes Bᵀ as a bridge of its own, if it can. */
  reversed?: () => Bridge;
  /** B Y, which may also be added to `out`. */
  forward: (y: Dense | RandomBlock, out: Dense, add?: boolean) => Promise<unknown>;
  /** Bᵀ X. */
  backward: Product;
}

/** The symmetric matrix [[E, B], [Bᵀ, 0]], given by its products. Either E or B may be absent. */
export interface Operator {
  /** The rows of E and of B. */
  size: number;
  /** E X. */
  direct?: Product;
  /** A factor on `direct` (1), kept apart so that products made with another factor can be used again. */
  directWeight?: number;
  /** Runs of rows such that E links these with the others, and neither set within itself, if that is so. */
  oneSide?: readonly Span[];
  /** Whether E is known to have no negative eigenvalue. */
  semidefinite?: boolean;
  bridge?: Bridge;
}

/** The bridge whose transpose Bᵀ is the given matrix. */
export function sparseBridge(transposed: Factored): Bridge {
  const { rowScales, folds, columnScales } = transposed;
  return {
    size: transposed.rows,
    gram: (x, out) => sparseProduct("gram", transposed, x, { out }),
    reversed: rowScales || folds || columnScales ? undefined : () => sparseBridge(transposeSparse(transposed)),
    forward: (y, out, add) => sparseProduct("transposed", transposed, y, { out, add }),
    backward: (x, out) => sparseProduct("plain", transposed, x, { out }),
  };
}

/** The operator of a symmetric matrix that is held whole. */
export function denseOperator(symmetric: Dense): Operator {
  return { size: symmetric.rows, direct: (x, out) => multiply(symmetric, x, { out }) };
}

/** The same matrix as E alone, so that the bridge's far side is stored too. */
export function wholeMatrix(operator: Operator): Operator {
  const { size, direct, directWeight = 1, bridge } = operator;
  if (!bridge) return operator;
  const sides = (block: Dense): Dense[] => [rowsOf(block, 0, size), rowsOf(block, size, block.rows)];
  return {
    size: size + bridge.size,
    direct: async (x, out) => {
      const [[near, far], [nearOut, farOut]] = [sides(x), sides(out)];
      await (direct ? direct(near, nearOut) : nearOut.data.fill(0));
      combine(0, nearOut, directWeight, nearOut);
      await bridge.forward(far, nearOut, true);
      await bridge.backward(near, farOut);
    },
  };
}
