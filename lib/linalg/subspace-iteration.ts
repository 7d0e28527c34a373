import { checkpoint } from "../compute/control.js";
import { type Dense, dense } from "../compute/dense.js";
import { gaussianMatrix } from "../compute/gaussian.js";
import { requireMemory } from "../compute/memory.js";
import { PANEL } from "../compute/panels.js";
import { spans } from "../compute/pool.js";
import { drawKey, seededRandom } from "../compute/random.js";
import type { Operator } from "./operator.js";
import { type Projection, project, ritzPairs } from "./rayleigh-ritz.js";
import { dampedRule, plainRule, ritzImages, ritzStep } from "./ritz-step.js";
import { type Goal, Schedule } from "./schedule.js";
import { symmetricEigen } from "./symmetric-eigen.js";
import { conditionInPlace } from "./whitening.js";

/** A solver's result before it is cut to size: column j of `block`, times `scales[j]`, goes with `values[j]`. */
export interface Solution {
  values: number[];
  block: Dense;
  scales: number[];
  /** A block that may be overwritten: another as large, or `block` itself. */
  spare?: Dense;
  /** ‖A u − λ u‖ for each Ritz pair. */
  residuals: number[];
  products: number;
}

/** The fraction of the largest eigenvalue below which float32 cannot tell one from zero. A bridge squares them. */
export function negligible({ bridge }: Operator): number {
  return bridge ? 1e-3 : 1e-5;
}

const GUARD_COLUMNS = 20;

/** Holds an operator's first pass, which does not depend on its `directWeight`, for later solves to use. */
export interface FirstPassMemo {
  last?: { key: string; projection: Projection };
}

async function firstPass(
  operator: Operator,
  width: number,
  farSide: boolean,
  seed: number,
  memo: FirstPassMemo = {},
): Promise<Projection> {
  const key = [width, farSide, seed].join();
  if (memo.last?.key === key) return memo.last.projection;
  memo.last = undefined;
  const [{ size, bridge }, random] = [operator, seededRandom(seed, "eigensolver")];
  const basis = width === size || farSide ? dense(size, width) : await gaussianMatrix(size, width, random);
  if (width === size) for (let row = 0; row < size; row++) basis.data[row * width + row] = 1;
  else if (farSide)
    await bridge?.forward({ columns: width, keys: spans(width, PANEL).map(() => drawKey(random)) }, basis);
  const projection = await project(operator, basis, (await conditionInPlace(basis, random)).transform);
  memo.last = { key, projection };
  return projection;
}

/** How far below zero E's eigenvalues may go, judged by the largest magnitude that the basis shows. */
function depthSeen({ semidefinite }: Operator, { direct, directWeight }: Projection): number {
  if (!direct || semidefinite) return 0;
  return 1.1 * directWeight * Math.max(...symmetricEigen(direct.within.to2DArray(), 0).values.map(Math.abs));
}

/**
 * Subspace iteration on the operator's near side. A pass multiplies the basis by E and B Bᵀ, which through a bridge is
 * two steps; an odd count starts on the far side. Plain passes find the eigenvalues of largest magnitude, so where
 * E's negative ones would crowd the block, and always under a tolerance, passes are damped instead.
 */
export async function iterate(
  operator: Operator,
  dim: number,
  goal: Goal,
  seed: number,
  memo?: FirstPassMemo,
): Promise<Solution> {
  const { size, bridge, directWeight = 1 } = operator;
  const wanted = Math.ceil((dim + GUARD_COLUMNS) / PANEL) * PANEL;
  const width = size < wanted + PANEL ? size : wanted;
  requireMemory(4 * size * ((memo ? 7 : 4) * width), "lower dim, vocab or window");
  const schedule = new Schedule(goal, bridge ? 2 : 1, width === size);
  const refills = seededRandom(seed, "refill");
  const kept = schedule.isLast(1) ? undefined : memo;
  let projection: Projection = { ...(await firstPass(operator, width, schedule.head > 0, seed, kept)), directWeight };
  let moves: Dense | undefined;
  let depth = 0;

  for (let pass = 1; ; pass++) {
    const pairs = ritzPairs(projection);
    const { values, lengths } = pairs;
    depth = Math.max(depth, depthSeen(operator, projection));
    const least = Math.max(values[dim - 1], negligible(operator) * Math.max(values[0], depth)) || 1;
    // The first pass knows too little of the spectrum to judge, unless it is the only one.
    if (!moves && (pass > 1 || schedule.isLast(1)) && schedule.beginDamping(depth / least)) moves = dense(size, width);
    // A guard column may have a value near zero, which must not be divided by.
    const assumed = values.map((value) => Math.max(value, least / 2));

    let basis: Dense;
    if (moves || schedule.isLast(pass)) {
      const rule = moves ? dampedRule(assumed, depth, assumed[width - 1], !!bridge) : plainRule(assumed.slice(0, dim));
      const { next, residuals } = await ritzStep(projection, pairs, rule, moves);
      const found = residuals.filter((_, j) => j < dim && values[j] === assumed[j]);
      if (schedule.finishes(pass, Math.max(0, ...found) / values[0], found.length === dim)) {
        const solution = { values, residuals, products: schedule.products(pass) };
        if (moves) return { ...solution, block: projection.basis, spare: next, scales: values.map(() => 1) };
        // The image is a step further on than the Ritz vector, and its part outside the basis is the residual.
        const outside = residuals.map((length, j) => length / assumed[j] / (lengths[j] || 1));
        const scales = outside.map((x) => 1 / Math.sqrt(1 + x * x));
        return { ...solution, block: next, spare: projection.basis, scales };
      }
      basis = next;
    } else basis = await ritzImages(projection, pairs, assumed, pass === 1 && kept ? dense(size, width) : undefined);

    schedule.report(pass);
    await checkpoint();
    const used = pass === 1 && kept ? [] : [projection.basis, projection.gram?.image ?? basis];
    const { transform, changed } = await conditionInPlace(basis, refills);
    if (changed) moves?.data.fill(0);
    projection = await project(
      operator,
      basis,
      transform,
      used.filter((block) => block !== basis),
    );
  }
}
