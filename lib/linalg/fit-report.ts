/** How an eigenproblem was solved, and how well. */
export interface FitReport {
  /** `fast`: a fixed number of steps. `exact`: run to a tolerance. `sketch`: the authors' recipe. */
  solver: "fast" | "exact" | "sketch";
  /** How many times a block was multiplied by the matrix. Lanczos takes more products, of narrower blocks. */
  products: number;
  /** The largest ‖A u − λ u‖ over the unit eigenvectors u, as a fraction of the largest eigenvalue. */
  residual: number;
}
