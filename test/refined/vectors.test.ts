import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { seededRandom } from "#lib/compute/random.js";
import { sparseFromRows } from "#lib/compute/sparse.js";
import {
  clEigenwords,
  corpusFromLines,
  denseFrom,
  findPartners,
  pullTogether,
  REFINED_RECIPE,
  refined,
  shuffleSide,
  toRows,
  tscca,
  vocabularyOf,
  wordsAndContexts,
} from "#lib/index.js";
import { largestGap } from "../matrices.js";

/** Lines of 300 Zipfian concepts. Each language spells them in its own way, shuffles them and drops a few. */
function ciphers(languages, lines) {
  const random = seededRandom(1, "ciphers");
  const concepts = Array.from({ length: lines }, () => Array.from({ length: 12 }, () => Math.floor(300 ** random())));
  const translate = (language, line) =>
    line
      .filter(() => random() > 0.15)
      .map((concept) => [random(), `${language}${concept}`])
      .sort(([a], [b]) => a - b)
      .map(([, word]) => word)
      .join(" ");
  return corpusFromLines(
    Object.fromEntries(languages.map((code) => [code, concepts.map((line) => translate(code, line))])),
  );
}

async function accuracy(model, from, to) {
  const { words } = model.space(from).vocabulary;
  const answers = await model.translateAll(words, { from, to, top: 1, similarity: "cosine" });
  return words.filter((word, at) => answers[at][0].word === word.replace(from, to)).length / words.length;
}

test("refined deciphers three languages where its first stage cannot, and not once lines are shuffled", async () => {
  const corpus = ciphers(["aa", "bb", "cc"], 1500);
  const model = await refined(corpus, { dim: 12 });
  for (const pair of [
    ["aa", "bb"],
    ["cc", "aa"],
    ["bb", "cc"],
  ])
    expect(await accuracy(model, ...pair)).toBeGreaterThan(0.97);
  expect(await accuracy(await clEigenwords(corpus, { dim: 12 }), "aa", "bb")).toBeLessThan(0.95);
  expect(await accuracy(await refined(shuffleSide(corpus, "bb"), { dim: 12 }), "aa", "bb")).toBeLessThan(0.1);
  expect(model.defaultSimilarity).toBe("cosine");
});

test("refined gives the same bits on any number of threads", async () => {
  const corpus = ciphers(["aa", "bb"], 30_000);
  const [one, three] = [await refined(corpus, { dim: 12, threads: 1 }), await refined(corpus, { dim: 12, threads: 3 })];
  expect(three.spaces.map(({ vectors }) => [...vectors.data])).toEqual(
    one.spaces.map(({ vectors }) => [...vectors.data]),
  );
});

test("of nine languages, two that are not aligned with each other still meet", async () => {
  const corpus = ciphers(
    [..."abcdefghi"].map((letter) => letter + letter),
    1500,
  );
  const partners = await findPartners(
    corpus,
    corpus.texts.map((text) => vocabularyOf(text, 300)),
    REFINED_RECIPE,
  );
  expect(partners.some(({ from, to }) => from === 7 && to === 8)).toBe(false);
  expect(await accuracy(await refined(corpus, { dim: 12 }), "hh", "ii")).toBeGreaterThan(0.95);
});

test("a pull goes half-way to the best partner, and a word with no partner keeps its direction", async () => {
  const spaces = [
    [
      [0, 0, 0],
      [5, 0, 0],
      [0, 0, 7],
    ],
    [
      [0, 0, 0],
      [0, 2, 0],
      [0, 0, 9],
    ],
  ].map((rows) => ({ vectors: denseFrom(rows) }));
  const scores = sparseFromRows(3, 3, (row, put) => row === 1 && [put(1, 0.2), put(2, 0.1)]);
  const [pulled] = await pullTogether(spaces, [{ from: 0, to: 1, scores }], 1);
  const expected = [
    [0, 0, 0],
    [Math.SQRT1_2, Math.SQRT1_2, 0],
    [0, 0, 1],
  ];
  expect(largestGap(toRows(pulled.vectors), expected)).toBeLessThan(1e-6);
});

test.each([1, 2, 3])("TSCCA with h = %i agrees with two dense SVDs of the token matrices", async (window) => {
  const corpus = ciphers(["aa"], 40);
  const [size, dim] = [12, 4];
  const { V, C } = wordsAndContexts(corpus.texts[0], size, window);
  const side = (parity) =>
    C.subMatrixColumn([...Array(C.columns).keys()].filter((at) => Math.floor(at / size) % 2 === parity));
  const scales = (tokens) => tokens.sum("column").map((count) => count ** -0.25);
  const between = (a, b) => a.transpose().mmul(b).sqrt().mulColumnVector(scales(a)).mulRowVector(scales(b));
  const leading = (vectors) => vectors.subMatrix(0, vectors.rows - 1, 0, dim - 1);
  const first = new SingularValueDecomposition(between(side(0), side(1)));
  const states = [first.leftSingularVectors, first.rightSingularVectors].flatMap((axes, parity) =>
    between(V, side(parity)).mmul(leading(axes)).transpose().to2DArray(),
  );
  const second = new SingularValueDecomposition(new Matrix(states).transpose());
  const expected = leading(second.leftSingularVectors).mulColumnVector(scales(V));

  const model = await tscca(corpus, { dim, vocab: size, window, tolerance: 1e-6 });
  const vectors = new Matrix(toRows(model.spaces[0].vectors));
  expect(largestGap([model.info.eigenvalues], [second.diagonal.slice(0, dim)])).toBeLessThan(1e-3);
  expect(largestGap(vectors.mmul(vectors.transpose()), expected.mmul(expected.transpose()))).toBeLessThan(1e-3);
});

test("each method says how many languages it takes", async () => {
  await expect(refined(ciphers(["aa"], 5))).rejects.toThrow("at least two languages");
  await expect(tscca(ciphers(["aa", "bb"], 5))).rejects.toThrow("one language, not 2");
});
