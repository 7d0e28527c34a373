import type { Dense } from "./dense.js";
import { spans } from "./pool.js";
import { scratch } from "./workspace.js";

const RUN = 16_384;

/** Sets `y` to a X + b Y. */
export function combine(a: number, { data: x }: Dense, b: number, { data: y }: Dense): void {
  const space = scratch<{ combineRuns(count: number, a: number, x: number, b: number, y: number): void }>();
  const at = space.reserve({ x: 4 * RUN, y: 4 * RUN });
  for (const { start, end } of spans(y.length, RUN)) {
    const result = space.view(Float32Array, at.y, end - start);
    space.view(Float32Array, at.x, end - start).set(x.subarray(start, end));
    result.set(y.subarray(start, end));
    space.kernels.combineRuns(end - start, a, at.x, b, at.y);
    y.set(result, start);
  }
}
