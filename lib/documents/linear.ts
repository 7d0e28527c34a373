import { splitRows } from "../compute/dense.js";
import { sparseProduct } from "../compute/sparse-products.js";
import type { Eigenpairs } from "../linalg/eigensolver.js";
import type { Settings } from "../words/model.js";
import { Encoder, type Projection } from "./encoder.js";
import { tfidf } from "./terms.js";
import type { TrainingSet } from "./training.js";

/** TF-IDF weights times the language's matrix of words by K. */
export const projectLinearly: Projection = ({ terms, tensors }, counts, from) =>
  sparseProduct("plain", tfidf(counts, terms[from].idf), tensors[`projection.${from}`]);

/** The encoder that projects on `vectors`, which have a row for each word of each language in turn. */
export function linearEncoder(set: TrainingSet, { values, vectors, fit }: Eigenpairs, own: Settings): Encoder {
  const sizes = set.terms.map(({ idf }) => idf.length);
  const tensors = splitRows(vectors, sizes).map((part, language) => [`projection.${language}`, part]);
  const settings = { ...set.info.settings, dim: values.length, ...own };
  const info = { ...set.info, settings, eigenvalues: values, fit };
  return new Encoder({ info, terms: set.terms, tensors: Object.fromEntries(tensors) }, projectLinearly);
}
