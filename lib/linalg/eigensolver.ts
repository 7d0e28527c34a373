import { signedColumns } from "../compute/column-steps.js";
import type { Dense } from "../compute/dense.js";
import { seededRandom } from "../compute/random.js";
import { formatCount, InputError, requireWhole } from "../errors.js";
import { LIMITS } from "../limits.js";
import type { FitReport } from "./fit-report.js";
import { lanczos } from "./lanczos.js";
import type { Operator } from "./operator.js";
import { sketch } from "./sketch.js";
import { type SolverOptions, type SolverSettings, solverSettings } from "./solver-options.js";
import { type FirstPassMemo, iterate, negligible, type Solution } from "./subspace-iteration.js";

export interface EigenOptions extends SolverOptions {
  /** Return fewer pairs than asked for, if there are no more, in place of an error. */
  atMost?: boolean;
  memo?: FirstPassMemo;
  /** For E or a bridge alone: spend the fast solver's steps on block Lanczos, which comes nearer but holds more columns. */
  lanczos?: boolean;
}

export interface Eigenpairs {
  /** Positive and descending. */
  values: number[];
  /** Column j is the near side of unit eigenvector j, signed so that its entry of largest magnitude is positive. */
  vectors: Dense;
  fit: FitReport;
}

function tooLarge(dim: number, most: number): InputError {
  const limit = `this data has at most ${formatCount(most)} positive eigenvalue${most === 1 ? "" : "s"}`;
  return new InputError(`dim (K) ${formatCount(dim)} is too large: ${limit}; lower dim or give more data`);
}

async function solve(
  operator: Operator,
  dim: number,
  settings: SolverSettings,
  options: EigenOptions,
): Promise<Solution> {
  const { seed = 1, memo } = options;
  if (settings.solver === "sketch") return sketch(operator, dim, settings.steps, seededRandom(seed, "sketch"));
  if (options.lanczos && "steps" in settings) {
    const found = await lanczos(operator, dim, settings.steps, seededRandom(seed, "lanczos"));
    if (found) return found;
  }
  return iterate(operator, dim, settings, seed, memo);
}

/** The `wanted` largest eigenvalues of an operator, by value, with their vectors. It is an error if one is not positive. */
export async function largestEigenpairs(
  operator: Operator,
  wanted: number,
  options: EigenOptions = {},
): Promise<Eigenpairs> {
  requireWhole("dim", wanted, 1, LIMITS.dim);
  const settings = solverSettings(options);
  const rank = operator.direct ? operator.size : Math.min(operator.size, operator.bridge?.size ?? 0);
  const limitedTo = (most: number): number => {
    if (wanted > most && !(options.atMost && most > 0)) throw tooLarge(wanted, most);
    return Math.min(wanted, most);
  };

  const { values, block, spare, scales, residuals, products } = await solve(
    operator,
    limitedTo(rank),
    settings,
    options,
  );
  const positive = values.filter((value) => value > negligible(operator) * Math.abs(values[0])).length;
  const dim = limitedTo(Math.min(rank, positive));

  const solver = "tolerance" in settings ? "exact" : settings.solver;
  return {
    values: values.slice(0, dim),
    vectors: await signedColumns(block, scales.slice(0, dim), spare),
    fit: { solver, products, residual: Math.max(...residuals.slice(0, dim)) / values[0] },
  };
}
