import { parallel, type Span } from "../../compute/pool.js";
import { type Sparse, sparseFromRows, stackSparse } from "../../compute/sparse.js";
import { type Concordance, tokenSharing } from "../../compute/token-sharing.js";
import { countOf, wordSpans } from "./concordance.js";
import { agreement } from "./lexicon.js";
import { phraseWeigher } from "./phrases.js";

/** How `linkScores` aligns words. */
export interface LinkSettings {
  /** Rounds of EM. */
  rounds: number;
  /** The most tokens read of any one word. */
  sample: number;
  /** How many tokens either way from its own relative place a token may link to. */
  reach: number;
  /** The share of the text's tokens that is added to each word's count, so that a rare word cannot explain everything. */
  smoothing: number;
  /** How much less a token counts when it is part of a set phrase: see `phraseWeigher`. */
  phraseDiscount: number;
}

interface LinkJob extends LinkSettings {
  words: Span;
  generated: Concordance;
  given: Concordance;
}

/** A candidate with a smaller share than this drops out, before its rate underflows. */
const NEGLIGIBLE = 1e-8;
/** A link is kept if it takes this share of a word's tokens, so a word keeps at most 500. */
const LEAST_SHARE = 0.002;

/**
 * p(e | f), the share of the tokens of f that link to e, for a run of words f.
 *
 * Each token of e gives rise to a Poisson number of f with mean r(f, e), and EM sets r(f, e) = links(f, e) / (n(e) + s).
 * Unlike the t(f | e) of IBM Model 1, these rates need not sum to 1 over f. So each f is a small problem of its own:
 * all its rounds run while its lines are in the cache, a sample of them is enough, and no table of pairs is kept.
 */
export function linkWords({ words, generated, given, ...settings }: LinkJob): Sparse {
  const { rounds, sample, reach, smoothing, phraseDiscount } = settings;
  const { occurrences } = generated;
  const { rates, shares, weights, take, inReach, share } = tokenSharing(occurrences, given, reach, sample);
  const weigh = phraseWeigher(generated, phraseDiscount);
  const size = given.occurrences.rows;
  const added = smoothing * given.ids.length;
  const perToken = Float64Array.from({ length: size }, (_, e) => 1 / (countOf(given, e) + added));
  return sparseFromRows(words.end - words.start, size, (row, put) => {
    const f = words.start + row;
    const [count, total] = [countOf(generated, f), weigh(f, take(f), weights)];
    const candidates = inReach();
    for (let index = 0; index < candidates.length; index++) rates[candidates[index]] = 1;
    for (let round = 1; round <= rounds; round++) {
      share(0);
      for (let index = 0; index < candidates.length; index++) {
        const e = candidates[index];
        const p = (rates[e] * shares[e]) / total;
        shares[e] = 0;
        rates[e] = round < rounds && p > NEGLIGIBLE ? p * count * perToken[e] : 0;
        if (round === rounds && p > LEAST_SHARE) put(e, p);
      }
    }
  });
}

/** p(e | f) for all the words f of `generated`, a row each. */
export async function linkShares(generated: Concordance, given: Concordance, settings: LinkSettings): Promise<Sparse> {
  const jobs = wordSpans(generated.occurrences, settings.sample).map((words) => ({
    ...settings,
    words,
    generated,
    given,
  }));
  return stackSparse(await parallel(import.meta.url, linkWords, jobs));
}

/** p(e | f) p(f | e), from 0 to 1, with a row for each word f of `first` and a column for each word e of `second`. */
export async function linkScores(first: Concordance, second: Concordance, settings: LinkSettings): Promise<Sparse> {
  const [forward, backward] = await Promise.all([
    linkShares(first, second, settings),
    linkShares(second, first, settings),
  ]);
  return agreement(forward, backward);
}
