/** Small matrices in float64 on the SIMD kernels, on this thread: every other thread of a solver waits for these. */
import { Matrix } from "ml-matrix";
import { spans } from "./pool.js";
import { scratch } from "./workspace.js";

interface Float64Kernels {
  addProduct64(m: number, n: number, k: number, a: number, b: number, c: number): void;
  tridiagonalise(matrix: number, n: number, beside: number, spare: number): void;
  rotateStrip(strip: number, rotations: number, count: number): void;
  reflectVectors(vectors: number, count: number, matrix: number, n: number): void;
}

/** `a.mmul(b)` to the last bit. */
export function smallProduct(a: Matrix, b: Matrix): Matrix {
  const space = scratch<Float64Kernels>();
  const at = space.reserve({ a: 8 * a.size, b: 8 * b.size, c: 8 * a.rows * b.columns });
  for (const [matrix, offset] of [
    [a, at.a],
    [b, at.b],
  ] as const) {
    const entries = space.view(Float64Array, offset, matrix.size);
    for (let row = 0; row < matrix.rows; row++) entries.set(matrix.getRow(row), row * matrix.columns);
  }
  const product = space.view(Float64Array, at.c, a.rows * b.columns).fill(0);
  space.kernels.addProduct64(a.rows, b.columns, b.rows, at.a, at.b, at.c);
  return Matrix.from1DArray(a.rows, b.columns, product);
}

const STRIP = 16;

/**
 * A symmetric matrix as Q T Qᵀ, with T tridiagonal and Q a product of reflections. It lives in this thread's
 * workspace, and so lasts until another kernel runs.
 */
export class Tridiagonal {
  readonly diagonal: Float64Array;
  /** Entry k links k and k + 1. */
  readonly beside: Float64Array;
  private readonly space = scratch<Float64Kernels>();

  /** `entry` is asked for the upper triangle. */
  constructor(
    private readonly n: number,
    entry: (row: number, column: number) => number,
  ) {
    const { space } = this;
    const at = space.reserve({ matrix: 8 * n * n, beside: 8 * n, spare: 8 * n });
    const matrix = space.view(Float64Array, at.matrix, n * n);
    for (let row = 0; row < n; row++)
      for (let column = row; column < n; column++) matrix[row * n + column] = entry(row, column);
    const beside = space.view(Float64Array, at.beside, n).fill(0);
    space.kernels.tridiagonalise(at.matrix, n, at.beside, at.spare);
    this.diagonal = Float64Array.from({ length: n }, (_, k) => matrix[k * (n + 1)]);
    this.beside = beside.slice();
  }

  /** The chosen columns of Q G₁ G₂ …, where each rotation G is three numbers: k, and its cosine and sine. */
  columns(rotations: Float64Array, chosen: readonly number[]): Float64Array[] {
    const { space, n } = this;
    const at = space.reserve({
      matrix: 8 * n * n,
      strip: 8 * n * STRIP,
      vectors: 8 * n * STRIP,
      rotations: rotations.byteLength,
    });
    space.view(Float64Array, at.rotations, rotations.length).set(rotations);
    const [strip, vectors] = [at.strip, at.vectors].map((offset) => space.view(Float64Array, offset, n * STRIP));
    return spans(chosen.length, STRIP).flatMap(({ start, end }) => {
      const count = end - start;
      // Not zero: the rotations would spread ever smaller numbers, and subnormal ones are slow.
      strip.fill(1e-100);
      for (let vector = 0; vector < count; vector++) strip[chosen[start + vector] * STRIP + vector] = 1;
      space.kernels.rotateStrip(at.strip, at.rotations, rotations.length / 3);
      for (let vector = 0; vector < count; vector++)
        for (let k = 0; k < n; k++) vectors[vector * n + k] = strip[k * STRIP + vector];
      space.kernels.reflectVectors(at.vectors, count, at.matrix, n);
      return Array.from({ length: count }, (_, vector) => vectors.slice(vector * n, (vector + 1) * n));
    });
  }
}
