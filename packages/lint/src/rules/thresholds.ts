/** The share of a cap from which a text that tends to grow gets a warning. */
export const NEAR_CAP = 0.9;

export const DEFAULT_INHERITED_BUDGET = 10_000;
