import { drawKey, seededRandom } from "../compute/random.js";
import { InputError } from "../errors.js";

/** A mean and its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const RESAMPLES = 2000;

function mean(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** The means of `RESAMPLES` draws with replacement. A table takes 10^8 draws, so they come from an inline generator. */
function resampledMeans(values: Float64Array, key: number): Float64Array {
  const count = values.length;
  const scale = count / 2 ** 32;
  const means = new Float64Array(RESAMPLES);
  let counter = key | 0;
  for (let resample = 0; resample < RESAMPLES; resample++) {
    let sum = 0;
    for (let draw = 0; draw < count; draw++) {
      // A Weyl sequence through MurmurHash3's finalizer.
      counter = (counter + 0x9e3779b9) | 0;
      let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
      bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
      sum += values[(((bits ^ (bits >>> 16)) >>> 0) * scale) | 0];
    }
    means[resample] = sum / count;
  }
  return means;
}

/** The mean of the groups' means, with a 95% percentile bootstrap interval that resamples within each group. */
export function stratifiedInterval(groups: readonly ArrayLike<number>[], seed = 1): Estimate {
  if (groups.length === 0 || groups.some((group) => group.length === 0)) {
    throw new InputError("an interval needs at least one observation in each group");
  }
  const random = seededRandom(seed, "bootstrap");
  const samples = groups.map((group) => Float64Array.from(group));
  const resampled = samples.map((values) => resampledMeans(values, drawKey(random)));
  const means = resampled[0]
    .map((_, at) => resampled.reduce((sum, group) => sum + group[at], 0) / groups.length)
    .sort();
  const tail = RESAMPLES / 40;
  return { value: mean(Float64Array.from(samples, mean)), low: means[tail - 1], high: means[RESAMPLES - tail] };
}

/** The mean of `values`, with a 95% percentile bootstrap interval. The same seed gives the same bits. */
export function bootstrapInterval(values: ArrayLike<number>, seed = 1): Estimate {
  return stratifiedInterval([values], seed);
}

/** `first[i] - second[i]` for two methods' scores on the same items. */
function pairedDifferences(first: ArrayLike<number>, second: ArrayLike<number>): Float64Array {
  if (first.length !== second.length) {
    throw new InputError(`paired scores must be of the same items, not ${first.length} and ${second.length}`);
  }
  return Float64Array.from(first, (value, index) => value - second[index]);
}

/** How far `first` is ahead of `second`, with a 95% bootstrap interval that resamples items with both their scores. */
export function pairedInterval(first: ArrayLike<number>, second: ArrayLike<number>, seed = 1): Estimate {
  return bootstrapInterval(pairedDifferences(first, second), seed);
}

/** `pairedInterval` for the mean over several groups of items. */
export function stratifiedLead(
  first: readonly ArrayLike<number>[],
  second: readonly ArrayLike<number>[],
  seed = 1,
): Estimate {
  return stratifiedInterval(
    first.map((group, at) => pairedDifferences(group, second[at])),
    seed,
  );
}
