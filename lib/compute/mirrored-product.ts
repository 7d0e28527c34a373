import type { Dense } from "./dense.js";
import { PANEL, PanelSpace, ROW_BYTES } from "./panels.js";
import { parallelIfLarge, spans } from "./pool.js";
import { entryCount, type Sparse } from "./sparse.js";

/** A matrix and the place of its first row and column in a larger one. */
export interface PlacedBlock {
  matrix: Sparse;
  row: number;
  column: number;
}

/** The symmetric matrix D (M + Mᵀ) D, where M is the sum of the blocks and D = diag(scales). */
export interface Mirrored {
  blocks: readonly PlacedBlock[];
  scales: Float32Array;
}

interface MirroredJob extends Mirrored {
  x: Dense;
  out: Dense;
  panel: number;
}

/** One job of `mirroredProduct`: one panel of columns. */
export function mirrorPanel({ blocks, scales, x, out, panel }: MirroredJob): void {
  const parts = blocks.map((block) => ({ ...block, rows: { start: 0, end: block.matrix.rows } }));
  const space = new PanelSpace(x.rows, parts);
  const { input, sums } = space.at;
  const everyRow = { start: 0, end: x.rows };
  space.read(x, panel, everyRow, input, scales);
  space.view(sums, x.rows).fill(0);
  for (const { matrix, rows, row, column } of parts) {
    // A block and then its transpose, so that the cache has to hold one panel's scattered rows at a time.
    space.forEachChunk(matrix, rows, undefined, (apply, start) =>
      apply(input + column * ROW_BYTES, 0, sums + (row + start) * ROW_BYTES),
    );
    space.forEachChunk(matrix, rows, undefined, (apply, start) =>
      apply(0, sums + column * ROW_BYTES, input + (row + start) * ROW_BYTES),
    );
  }
  space.write(out, panel, everyRow, sums, false, scales);
}

/** Writes the product of the matrix and `x` to `out`. */
export async function mirroredProduct(matrix: Mirrored, x: Dense, out: Dense): Promise<void> {
  const entries = matrix.blocks.reduce((sum, block) => sum + entryCount(block.matrix), x.rows);
  const jobs = spans(x.columns, PANEL).map((_, panel) => ({ ...matrix, x, out, panel }));
  await parallelIfLarge(4 * entries * x.columns, import.meta.url, mirrorPanel, jobs);
}
