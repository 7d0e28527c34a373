/** Block Lanczos for the singular values of a bridge. It keeps every product, so it needs far fewer than an iteration. */
import { Matrix } from "ml-matrix";
import { checkpoint, reportProgress } from "../compute/control.js";
import { crossProduct, crossProducts } from "../compute/cross-product.js";
import { type Dense, dense, denseFrom, scaled, splitRows } from "../compute/dense.js";
import { multiply, sumOfProducts } from "../compute/dense-products.js";
import { smallProduct } from "../compute/float64.js";
import { gaussianMatrix } from "../compute/gaussian.js";
import { requireMemory } from "../compute/memory.js";
import { PANEL } from "../compute/panels.js";
import { spans } from "../compute/pool.js";
import type { Random } from "../compute/random.js";
import type { Bridge, Product } from "./operator.js";
import { negligible, type Solution } from "./subspace-iteration.js";
import { symmetricEigen } from "./symmetric-eigen.js";
import { conditionInPlace, toDense } from "./whitening.js";

const GUARD_COLUMNS = 128;
/** The projected matrix is solved whole, in a time that grows with the cube of its size. */
const MOST_COLUMNS = 2304;
/** A block more skewed than this is whitened again. */
const MILD_CONDITION = 30;
/** Values within this fraction of each other count as one repeated value. */
const REPEATED = 1e-3;

/** Takes from `block` its part in the span of orthonormal `panels`, Q, and returns the rows of Qᵀ times the block. */
async function deflateInPlace(block: Dense, panels: readonly Dense[]): Promise<Float64Array[]> {
  const overlaps = await crossProducts(panels, block);
  const widths = panels.map(({ columns }) => columns);
  const parts = splitRows(scaled(denseFrom(overlaps), new Array(block.columns).fill(-1)), widths);
  const terms = panels.map((a, at) => ({ a, b: parts[at] }));
  await sumOfProducts(terms, { out: block, add: true });
  return overlaps;
}

/**
 * Makes orthonormal a block from which `overlaps` with `panels` were just taken. If that stretches it far, what
 * rounding left of them has grown too, and is taken out again.
 */
async function orthonormaliseInPlace(
  block: Dense,
  panels: readonly Dense[],
  overlaps: Float64Array[],
  random: Random,
): Promise<void> {
  for (let taken = overlaps; ; ) {
    const { transform, changed, condition } = await conditionInPlace(block, random);
    await multiply(block, toDense(transform), { out: block });
    const grown = panels.length > 0 && (changed || smallProduct(new Matrix(taken), transform).norm() > 1);
    if (!grown && condition < MILD_CONDITION) return;
    taken = grown ? await deflateInPlace(block, panels) : [new Float64Array(block.columns)];
  }
}

interface Krylov {
  /** Q, an orthonormal basis of `columns` columns. */
  panels: Dense[];
  /** Qᵀ A Q. */
  projected: Float64Array[];
  /** The part of A times the last panel that lies outside the basis. The other panels have none. */
  remainder: Dense;
}

async function krylovBasis(product: Product, size: number, columns: number, random: Random): Promise<Krylov> {
  const projected = Array.from({ length: columns }, () => new Float64Array(columns));
  const panels: Dense[] = [];
  let [remainder, overlaps]: [Dense, Float64Array[]] = [await gaussianMatrix(size, PANEL, random), []];
  for (const { start, end } of spans(columns, PANEL)) {
    reportProgress("solving", start, columns);
    await checkpoint();
    const panel = end - start === PANEL ? remainder : scaled(remainder, new Array(end - start).fill(1));
    await orthonormaliseInPlace(
      panel,
      panels,
      overlaps.map((row) => row.subarray(0, panel.columns)),
      random,
    );
    panels.push(panel);
    remainder = dense(size, panel.columns);
    await product(panel, remainder);
    // But for rounding, only the last two panels overlap the image. The rest is small once those are out.
    for (const against of [panels.slice(-2), panels]) {
      overlaps = await deflateInPlace(remainder, against);
      for (const [at, row] of overlaps.entries()) {
        const i = end - overlaps.length + at;
        for (let j = Math.max(start, i); j < end; j++) projected[j][i] = projected[i][j] += row[j - start];
      }
    }
  }
  return { panels, projected, remainder };
}

/** A basis grown from one panel holds only a panel's width of one value's vectors, so more may have been missed. */
function mayLackRepeats(values: readonly number[], floor: number): boolean {
  const same = (a: number, b: number): boolean => b > a * (1 - REPEATED);
  const last = values[values.length - 1];
  return values.some((value, j) => value > floor && same(value, values[j + PANEL - 1] ?? 0) && !same(value, last));
}

/**
 * The `dim` largest eigenpairs of [[0, B], [Bᵀ, 0]], for a B of `size` rows. The basis lies on B's shorter side, and
 * has `dim` (`steps` − 1) / 2 + 128 columns, so its products cost about what `steps` of an iteration do.
 * It gives up where a value is repeated more often than it can tell.
 */
export async function lanczos(
  bridge: Bridge,
  size: number,
  dim: number,
  steps: number,
  random: Random,
): Promise<Solution | undefined> {
  const far = bridge.size < size ? bridge.reversed?.() : undefined;
  const side = far ? bridge.size : size;
  const wanted = Math.max(dim, (dim * (steps - 1)) / 2) + GUARD_COLUMNS;
  const columns = Math.min(side, MOST_COLUMNS, Math.ceil(wanted / PANEL) * PANEL);
  requireMemory(4 * (side * (columns + dim) + 2 * size * dim), "lower dim or vocab");
  const { panels, projected, remainder } = await krylovBasis((far ?? bridge).gram, side, columns, random);

  const { values: squares, vectors } = symmetricEigen(projected, dim);
  const values = Array.from(squares.subarray(0, dim), (square) => Math.sqrt(Math.max(square, 0)));
  if (columns < side && mayLackRepeats(values, negligible({ size, bridge }) * values[0])) return undefined;
  const parts = spans(columns, PANEL).map(({ start, end }) => vectors.map((vector) => vector.subarray(start, end)));
  const ritz = await sumOfProducts(panels.map((a, at) => ({ a, b: denseFrom(parts[at]), transposeB: true })));
  const block = far ? dense(size, dim) : ritz;
  await far?.backward(ritz, block);
  reportProgress("solving", 1, 1);

  // Each side of a unit eigenvector has length √½, and the side that B gives is divided by the value.
  const inverses = values.map((value) => (value > 0 ? Math.SQRT1_2 / value : 0));
  const last = new Matrix(parts[parts.length - 1]);
  const outside = last
    .mmul(new Matrix(await crossProduct(remainder)))
    .mul(last)
    .sum("row");
  return {
    values,
    block,
    spare: block,
    scales: far ? inverses : values.map(() => Math.SQRT1_2),
    residuals: outside.map((square, j) => Math.sqrt(Math.max(square, 0)) * inverses[j]),
    products: 2 * panels.length + (far ? 1 : 0),
  };
}
