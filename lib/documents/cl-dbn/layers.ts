/** Layers of a network on a device: the forward pass, and the pieces of a gradient. */
import { type Dense, dense, rowOf } from "../../compute/dense.js";
import type { Device, Resident } from "../../compute/device.js";
import { spans } from "../../compute/pool.js";
import { pickSparseRows, type Sparse } from "../../compute/sparse.js";

/** Rows that pass through a network at once. */
export const BATCH = 64;

/** Documents as rows: word weights for the first layer, and the outputs of the layer below for the others. */
export type Examples = Sparse | Dense;
export type Batch = Sparse | Resident;

/**
 * `activation(x weights + bias)`. A decoding layer stores its weights as its encoding twin does, so `transposed`.
 * Binary units take the values ±½. With 0 and 1, a layer's weights all move together as one large bias, and learn slowly.
 */
export interface Layer {
  weights: Resident;
  bias: Resident;
  transposed: boolean;
  activation: "centredSigmoid" | "softmax" | "none";
  /** Room for one batch's outputs. */
  outputs: Resident;
}

export function layerOf(device: Device, parts: Omit<Layer, "outputs">): Layer {
  return { ...parts, outputs: device.matrix(BATCH, parts.bias.columns) };
}

/** A layer's outputs, which last until it is applied again. */
export function apply(device: Device, layer: Layer, batch: Batch): Resident {
  const outputs = { ...layer.outputs, rows: batch.rows };
  const [values, bias] = [device.values(outputs), device.values(layer.bias)];
  for (let row = 0; row < batch.rows; row++) values.set(bias, row * bias.length);
  device.addProduct(outputs, batch, layer.weights, layer.transposed ? "b" : undefined);
  if (layer.activation !== "none") device[layer.activation](outputs);
  return outputs;
}

/** The last layer's outputs. */
export function forward(device: Device, layers: readonly Layer[], batch: Batch): Resident {
  return layers.reduce((input, layer) => apply(device, layer, input), batch) as Resident;
}

/** Hands `visit` the examples a batch at a time, in the order given or else their own. */
export type Batches = (visit: (batch: Batch, start: number) => void, order?: Uint32Array) => void;

export function batchesOf(device: Device, examples: Examples): Batches {
  const room = device.matrix("data" in examples ? BATCH : 0, examples.columns);
  const pick = (rows: Uint32Array): Batch => {
    if ("starts" in examples) return pickSparseRows(examples, rows);
    const values = device.values(room);
    for (const [index, row] of rows.entries()) values.set(rowOf(examples, row), index * room.columns);
    return { ...room, rows: rows.length };
  };
  return (visit, order = new Uint32Array(examples.rows).map((_, row) => row)) => {
    for (const { start, end } of spans(order.length, BATCH)) visit(pick(order.subarray(start, end)), start);
  };
}

/** The last layer's outputs for every example. */
export function outputsOf(device: Device, layers: readonly Layer[], examples: Examples): Dense {
  const out = dense(examples.rows, layers[layers.length - 1].bias.columns);
  batchesOf(
    device,
    examples,
  )((batch, start) => out.data.set(device.values(forward(device, layers, batch)), start * out.columns));
  return out;
}

/** The sum of one row's word weights: the document's length, as the replicated softmax sees it. */
export function lengthOf({ starts, values }: Sparse, row: number): number {
  let length = 0;
  for (let entry = starts[row]; entry < starts[row + 1]; entry++) length += values[entry];
  return length;
}

/**
 * Turns a reconstruction of `batch` into the gradient of its cross-entropy by the last layer's sums, in place:
 * length × softmax - words, or sigmoid - units.
 */
export function subtractTarget(device: Device, reconstruction: Resident, batch: Batch): void {
  const [values, { rows, columns }] = [device.values(reconstruction), reconstruction];
  if (!("starts" in batch)) {
    const targets = device.values(batch);
    for (let at = 0; at < values.length; at++) values[at] -= targets[at];
    return;
  }
  for (let row = 0; row < rows; row++) {
    const length = lengthOf(batch, row);
    for (let at = row * columns; at < (row + 1) * columns; at++) values[at] *= length;
    for (let entry = batch.starts[row]; entry < batch.starts[row + 1]; entry++) {
      values[row * columns + batch.indices[entry]] -= batch.values[entry];
    }
  }
}
