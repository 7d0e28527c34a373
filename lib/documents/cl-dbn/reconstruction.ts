/** Reconstruction error, on a scale where 0 is perfect and 1 is no better than the mean training example. */

import type { Device } from "../../compute/device.js";
import { log } from "../../compute/math.js";
import { columnSums } from "../../compute/sparse.js";
import { meansOf } from "../../linalg/centring.js";
import { type Batch, type Batches, type Examples, forward, type Layer, lengthOf } from "./layers.js";

/** Each unit's mean, or each word's share of all the weight. */
export function columnMeans(examples: Examples): Float32Array {
  if ("data" in examples) return Float32Array.from(meansOf(examples));
  const sums = columnSums(examples);
  const total = sums.reduce((all, sum) => all + sum, 0);
  return Float32Array.from(sums, (sum) => sum / total);
}

/** Squared error for units, and Kullback-Leibler divergence for words. Row r's guess starts at `guesses[r * step]`. */
function errorOf(device: Device, batch: Batch, guesses: Float32Array, step: number): number {
  let error = 0;
  for (let row = 0; row < batch.rows; row++) {
    if ("starts" in batch) {
      const [{ starts, indices, values }, length] = [batch, lengthOf(batch, row)];
      for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
        if (values[entry] > 0)
          error += values[entry] * log(values[entry] / length / guesses[row * step + indices[entry]]);
      }
    } else {
      const units = device.values(batch);
      for (let column = 0; column < batch.columns; column++) {
        const miss = units[row * batch.columns + column] - guesses[row * step + column];
        error += miss * miss;
      }
    }
  }
  return error;
}

/** The error of `layers` in reconstructing some examples, over the error of always guessing `means`. */
export function relativeError(device: Device, layers: readonly Layer[], batches: Batches, means: Float32Array): number {
  let [error, baseline] = [0, 0];
  batches((batch) => {
    error += errorOf(device, batch, device.values(forward(device, layers, batch)), batch.columns);
    baseline += errorOf(device, batch, means, 0);
  });
  return baseline > 0 ? error / baseline : 1;
}
