import { pow } from "../../compute/math.js";
import { requireBetween, requireWhole } from "../../errors.js";
import { LIMITS, RANGES } from "../../limits.js";
import type { Corpus } from "../../text/corpus.js";
import { asSetting, type PerLanguage, perLanguage, resolveWindows, type WordOptions } from "../settings.js";

export interface BilbowaOptions extends WordOptions {
  /** The farthest that skip-gram looks to each side. */
  window?: PerLanguage;
  /** Passes over the longest text. By default, the smaller the corpus the more. */
  epochs?: number;
  /** λ, the weight of the cross-lingual loss against skip-gram's. At 0 the languages are trained apart. */
  balance?: number;
  /** The first step size. It falls in a straight line to 0. */
  rate?: number;
  /** Words that make up more than this share of a text are thinned out. */
  sample?: number;
}

export interface BilbowaSettings extends Record<"epochs" | "balance" | "rate" | "sample", number> {
  /** One for each language. */
  windows: number[];
}

/** Chosen on the words of ranks 2001-4000, which no test band holds. */
export const BILBOWA_DEFAULTS = { window: 5, balance: 20, rate: 0.1, sample: 1e-4 } as const;

/** 5 passes over 16 million tokens, and twice as many over an eighth of that: a small corpus needs more. */
function defaultEpochs({ texts }: Corpus): number {
  const longest = Math.max(...texts.map(({ tokens }) => tokens.length));
  return Math.min(100, Math.round(pow(2e9 / longest, 1 / 3)));
}

/** BilBOWA's own settings, checked, with the defaults filled in. */
export function resolveBilbowa(corpus: Corpus, options: BilbowaOptions): BilbowaSettings {
  const { languages } = corpus;
  const window = asSetting(languages, perLanguage("window", languages, options.window, BILBOWA_DEFAULTS.window));
  return {
    windows: resolveWindows(languages, window),
    epochs: requireWhole("epochs", options.epochs ?? defaultEpochs(corpus), 1, LIMITS.steps),
    balance: requireBetween("balance", options.balance ?? BILBOWA_DEFAULTS.balance, ...RANGES.balance),
    rate: requireBetween("rate", options.rate ?? BILBOWA_DEFAULTS.rate, 1e-6, 0.5),
    sample: requireBetween("sample", options.sample ?? BILBOWA_DEFAULTS.sample, ...RANGES.sample),
  };
}
