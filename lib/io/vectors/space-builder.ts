import { allFinite, type Dense, dense, rowOf, rowsOf } from "../../compute/dense.js";
import { requireMemory } from "../../compute/memory.js";
import { formatCount, InputError } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { Vocabulary } from "../../text/vocabulary.js";
import type { WordSpace } from "../../words/vector-ranker.js";

const FEWER_WORDS = "read only the most frequent words with --vocab";

/** Gathers a file's vectors under the rules that hold for every format. */
export class SpaceBuilder {
  private readonly words = new Set<string>();
  private vectors: Dense | undefined;
  /** Words that came again. The first vector stands, as in gensim. */
  repeats = 0;

  /** `vocab` is V: at most V - 1 words are kept. */
  constructor(
    private readonly path: string,
    private readonly vocab?: number,
  ) {}

  /** Once it is, the reader may stop. */
  get full(): boolean {
    return this.words.size + 1 === this.vocab;
  }

  /** Checks the sizes that a header or a first row gives, before any room is made for them. */
  expect(dim: number, count = 0): void {
    if (dim < 1 || dim > LIMITS.dim) {
      const lengths = `${formatCount(dim)} numbers; from 1 to ${formatCount(LIMITS.dim)} are accepted`;
      throw new InputError(`${this.path} has vectors of ${lengths}`);
    }
    if (count >= LIMITS.vocab && this.vocab === undefined) {
      throw new InputError(`${this.path} has more than ${formatCount(LIMITS.vocab - 1)} words; ${FEWER_WORDS}`);
    }
  }

  /** Copies `values`, which are finite and as long as all others. */
  add(word: string, values: Float32Array): void {
    const spelled = word.normalize("NFC");
    if (this.words.has(spelled)) this.repeats++;
    if (this.words.has(spelled) || this.full) return;
    const id = this.words.add(spelled).size;
    this.expect(values.length, id);
    if (!this.vectors || id === this.vectors.rows) {
      requireMemory(3 * id * values.byteLength, FEWER_WORDS);
      const larger = dense(Math.min(2 * id, LIMITS.vocab), values.length);
      larger.data.set(this.vectors?.data ?? []);
      this.vectors = larger;
    }
    rowOf(this.vectors, id).set(values);
  }

  /** As `add`, for values from a binary file, which may be anything. */
  addChecked(word: string, values: Float32Array): void {
    if (!allFinite(values)) {
      throw new InputError(`${this.path}: the vector of ${JSON.stringify(word)} holds a value that is not finite`);
    }
    this.add(word, values);
  }

  finish(): WordSpace {
    if (!this.vectors) throw new InputError(`${this.path} holds no vectors`);
    return { vocabulary: new Vocabulary([...this.words]), vectors: rowsOf(this.vectors, 0, this.words.size + 1) };
  }
}

/** The error for a file whose header promises another number of words than it holds. */
export function wrongCount(path: string, promised: number, found: number): InputError {
  const counts = `its header promises ${formatCount(promised)} words`;
  return new InputError(
    found < promised
      ? `${path} is truncated: ${counts} but it holds ${formatCount(found)}`
      : `${path} is damaged: ${counts} but more follow`,
  );
}
