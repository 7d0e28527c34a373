/** Multidimensional scaling: points in K dimensions whose distances are near to given ones. */
import { checkpoint, reportProgress } from "../../compute/control.js";
import { type Dense, dense, rowOf, rowsOf, scaled } from "../../compute/dense.js";
import { multiply } from "../../compute/dense-products.js";
import { parallelIfLarge, spans } from "../../compute/pool.js";
import { type EigenOptions, type Eigenpairs, largestEigenpairs } from "../../linalg/eigensolver.js";
import { denseOperator } from "../../linalg/operator.js";

/** Classical scaling: the top eigenvectors of −½ J D² J, each times the root of its value. J centres; D² is entrywise. */
export async function classicalScaling({ rows, data }: Dense, dim: number, options: EigenOptions): Promise<Eigenpairs> {
  const means = new Float64Array(rows);
  for (let at = 0; at < data.length; at++) means[at % rows] += (data[at] * data[at]) / rows;
  const mean = means.reduce((sum, value) => sum + value) / rows;
  const centred = dense(rows, rows);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < rows; j++, at++) centred.data[at] = (means[i] + means[j] - mean - data[at] * data[at]) / 2;
  }
  const pairs = await largestEigenpairs(denseOperator(centred), dim, { ...options, lanczos: true });
  return { ...pairs, vectors: scaled(pairs.vectors, pairs.values.map(Math.sqrt)) };
}

interface GuttmanJob {
  /** Rows of X Xᵀ, from row `first`. */
  products: Dense;
  first: number;
  distances: Dense;
  /** The diagonal of X Xᵀ. */
  squares: Float32Array;
}

/** Replaces rows of X Xᵀ by those of Guttman's B(X) / n, and returns their share of the stress Σ (δᵢⱼ − dᵢⱼ)². */
export function guttmanRows({ products, first, distances, squares }: GuttmanJob): number {
  const n = squares.length;
  let stress = 0;
  for (let row = 0; row < products.rows; row++) {
    const [i, out, wanted] = [first + row, rowOf(products, row), rowOf(distances, first + row)];
    let total = 0;
    for (let j = 0; j < n; j++) {
      const square = squares[i] + squares[j] - 2 * out[j];
      // Below this, the square is rounding: the points coincide, and neither pushes the other.
      const distance = square > 1e-6 * (squares[i] + squares[j]) ? Math.sqrt(square) : 0;
      stress += (wanted[j] - distance) * (wanted[j] - distance);
      out[j] = distance > 0 ? -wanted[j] / (distance * n) : 0;
      total += out[j];
    }
    out[i] = -total;
  }
  return stress;
}

/**
 * SMACOF: `rounds` of X ← B(X) X / n, none of which can raise the stress. `stress` is given for the start and after each
 * round, as √(Σ (δ − d)² / Σ δ²).
 */
export async function minimiseStress(
  distances: Dense,
  start: Dense,
  rounds: number,
): Promise<{ points: Dense; stress: number[] }> {
  const n = distances.rows;
  const scale = distances.data.reduce((sum, value) => sum + value * value, 0);
  const products = dense(n, n);
  const stress: number[] = [];
  for (let points = start; ; points = await multiply(products, points)) {
    await checkpoint();
    reportProgress("minimising stress", stress.length, rounds);
    await multiply(points, points, { transposeB: true, out: products });
    const squares = Float32Array.from({ length: n }, (_, i) => products.data[i * n + i]);
    const jobs = spans(n, 256).map(({ start: first, end }) => ({
      products: rowsOf(products, first, end),
      first,
      distances,
      squares,
    }));
    const parts = await parallelIfLarge(8 * n * n, import.meta.url, guttmanRows, jobs);
    stress.push(Math.sqrt(parts.reduce((sum, part) => sum + part) / scale));
    if (stress.length > rounds) return { points, stress };
  }
}
