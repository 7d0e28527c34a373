import { InputError, requireWhole } from "../errors.js";
import { LIMITS } from "../limits.js";

/** In a list of a file's languages, a column to leave out. */
export const SKIP = "-";

/** `pt` for `pt-BR`. */
export function baseLanguage(language: string): string {
  return language.toLowerCase().split(/[-_]/)[0];
}

/** Checks the names of a corpus's languages. They become file names, so they are plain. */
export function requireLanguages(languages: readonly string[]): void {
  requireWhole("the number of languages", languages.length, 1, LIMITS.languages);
  for (const [index, language] of languages.entries()) {
    if (!/^\p{L}[\p{L}\p{N}_-]{0,34}$/u.test(language)) {
      throw new InputError(`${JSON.stringify(language)} cannot name a language; use a code such as es or pt-BR`);
    }
    if (languages.slice(0, index).some((earlier) => earlier.toLowerCase() === language.toLowerCase())) {
      throw new InputError(`the language ${language} is named twice`);
    }
  }
}

/** `Spanish` for `es`, or its name in another `locale`; nothing if `code` is no language's code. */
export function languageName(code: string, locale = "en"): string | undefined {
  if (![code, locale].every((tag) => /^[a-z]{2,3}$/.test(baseLanguage(tag)))) return undefined;
  return new Intl.DisplayNames(baseLanguage(locale), { type: "language", fallback: "none" }).of(baseLanguage(code));
}

/** Which of `labels` means `language`: its code, a regional form of it, or its name. Otherwise -1. */
export function findLanguage(labels: readonly string[], language: string): number {
  const plain = (label: string): string => label.trim().normalize("NFC").toLowerCase().replaceAll("_", "-");
  const found = labels.map(plain);
  const code = plain(language);
  if (found.includes(code)) return found.indexOf(code);
  const regional = found.findIndex((label) => label.startsWith(`${code}-`) && /^\w+(-\w{2,4}){1,2}$/.test(label));
  if (regional >= 0) return regional;
  const names = [languageName(code), languageName(code, code)].map((name) => name && plain(name));
  return found.findIndex((label) => names.includes(label));
}
