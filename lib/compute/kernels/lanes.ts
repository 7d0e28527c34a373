// Operations on four f32 at once that several kernels share.

/** sum + a b, rounded twice on every processor. */
export function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** Adds `lanes` to the four f32 at `to`. */
export function addLanes(to: usize, lanes: v128): void {
  v128.store(to, f32x4.add(v128.load(to), lanes));
}
