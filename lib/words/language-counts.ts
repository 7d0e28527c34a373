import { InputError } from "../errors.js";

/** Throws if a word or document method cannot fit `count` languages. Most take two or more. */
export function requireLanguageCount(method: string, count: number): void {
  if (method === "oscca" || method === "tscca") {
    if (count !== 1) throw new InputError(`${method} takes one language, not ${count}; for more, use cl-eigenwords`);
  } else if (method === "cl-dbn") {
    if (count !== 2) throw new InputError(`${method} joins two languages by CCA, not ${count}; give exactly two`);
  } else if (count < 2 && method !== "cl-eigenwords" && method !== "cl-lsi") {
    throw new InputError(`${method} needs texts in at least two languages; for one, use oscca or tscca`);
  }
}
