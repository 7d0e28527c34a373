/** The rules that turn figures into verdicts. They see scores and times, never which method made them. */
import { type Estimate, stratifiedInterval, stratifiedLead } from "../../evaluation/bootstrap.js";

export type Verdict = "holds" | "does not hold" | "cannot tell";

/** One comparison behind a verdict. */
export interface Check {
  label: string;
  /** Points of P@1 with their 95% interval, or a ratio of times; null if there is nothing to measure. */
  figure: Estimate | { value: number } | null;
  /** What an interval must be above, or a ratio must not exceed. */
  bar: number;
  verdict: Verdict;
}

/** What a rule sees of a trial. `hits` has each word's P@1, 0 or 100, for each test set. */
export interface Contender {
  label: string;
  hits: number[][];
  seconds: number;
}

/** The points of P@1 that "competitive" and "maintained" allow. */
export const MARGIN = 3;
/** Single timings are noisy, so a ratio of times decides nothing between these. */
export const TIME_RATIOS = { holds: 1.25, fails: 2 } as const;

/** All must hold. One that does not is enough to decide against, and none at all decides nothing. */
export function verdictOf(checks: readonly Check[]): Verdict {
  if (checks.some(({ verdict }) => verdict === "does not hold")) return "does not hold";
  return checks.length > 0 && checks.every(({ verdict }) => verdict === "holds") ? "holds" : "cannot tell";
}

/** Whether a figure is above `bar`, by its whole interval. With no words to score, there is none. */
function above(label: string, figure: Estimate | false, bar: number): Check {
  if (!figure) return { label, figure: null, bar, verdict: "cannot tell" };
  const verdict = figure.low > bar ? "holds" : figure.high <= bar ? "does not hold" : "cannot tell";
  return { label, figure, bar, verdict };
}

function lead(first: Contender, second: Contender, bar: number, seed: number): Check {
  const figure = first.hits.length > 0 && stratifiedLead(first.hits, second.hits, seed);
  return above(`${first.label} minus ${second.label}`, figure, bar);
}

export function ahead(first: Contender, second: Contender, seed: number): Check {
  return lead(first, second, 0, seed);
}

/**
 * Whether `first` is within the margin of `second`, or better. Its score must also clear the margin, or a method that
 * learnt nothing would keep up with any other that learnt nothing.
 */
export function keepsUp(first: Contender, second: Contender, seed: number): Check[] {
  return [learns(first, seed), lead(first, second, -MARGIN, seed)];
}

export function learns({ label, hits }: Contender, seed: number): Check {
  return above(label, hits.length > 0 && stratifiedInterval(hits, seed), MARGIN);
}

/** As `ahead`, for scores on different words, which cannot be paired. */
export function aheadUnpaired(label: string, first: number[][], second: number[][], seed: number): Check {
  const count = first.length + second.length;
  const weighted = (groups: number[][], sign: number): number[][] =>
    groups.map((hits) => hits.map((hit) => (sign * hit * count) / groups.length));
  const groups = [...weighted(first, 1), ...weighted(second, -1)];
  return above(label, first.length > 0 && second.length > 0 && stratifiedInterval(groups, seed), 0);
}

/** The contender with the highest mean P@1; the first of equals. */
export function best<T extends Contender>(contenders: readonly T[]): T {
  const total = ({ hits }: T): number => hits.reduce((sum, set) => sum + set.reduce((a, b) => a + b) / set.length, 0);
  return contenders.reduce((leader, next) => (total(next) > total(leader) ? next : leader));
}

/** Whether `ours` keep up with the best of `theirs` in about the time that `theirs` need to do so. */
export function asQuick(ours: readonly Contender[], theirs: readonly Contender[], seed: number): Check[] {
  const target = best(theirs);
  const quickest = (contenders: readonly Contender[]): Contender | undefined =>
    contenders
      .filter((contender) => verdictOf(keepsUp(contender, target, seed)) === "holds")
      .sort((a, b) => a.seconds - b.seconds)[0];
  const [own, other = target] = [quickest(ours), quickest(theirs)];
  if (!own) return keepsUp(best(ours), target, seed);
  const value = own.seconds / other.seconds;
  const verdict = value <= TIME_RATIOS.holds ? "holds" : value > TIME_RATIOS.fails ? "does not hold" : "cannot tell";
  const label = `time of ${own.label} over ${other.label}`;
  return [...keepsUp(own, target, seed), { label, figure: { value }, bar: TIME_RATIOS.holds, verdict }];
}
