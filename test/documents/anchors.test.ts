import { expect, test } from "vitest";
import { clMds, evaluateTasks, inRunsOf, loadCorpus, splitDocuments } from "#lib/index.js";

test("CL-MDS does no worse with as many anchors as words or more, where D is nearly singular", async () => {
  const { train, test: heldOut } = splitDocuments(inRunsOf(await loadCorpus(undefined, { lines: 3000 }), 6));
  const top1 = async (anchors, vocab = 300) => {
    const encoder = await clMds(train, { dim: 25, vocab, anchors });
    return (await evaluateTasks(encoder, heldOut)).documents.top1.value;
  };
  const few = await top1(75);
  expect(few).toBeGreaterThan(30);
  expect(await top1(298)).toBeGreaterThan(few);
  expect(await top1(298, 120)).toBeGreaterThan(await top1(40, 120));
});
