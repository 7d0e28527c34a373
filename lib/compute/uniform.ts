import type { SparseKernels } from "./panels.js";
import { scratch } from "./workspace.js";

/** The first `count` numbers of stream `key`, uniform from -1 to 1 inclusive: far quicker than as many `Random` calls. */
export function uniformNumbers(count: number, key: number): Float32Array {
  const space = scratch<SparseKernels>();
  const padded = Math.ceil(count / 4) * 4;
  const at = space.reserve({ out: padded * 4 });
  space.kernels.fillUniform(at.out, padded, key, 0);
  return space.view(Float32Array, at.out, count).slice();
}
