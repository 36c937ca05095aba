import { type Fleet, INHERITED_BUDGET, PER_TURN_BUDGET } from '@memfleet/model';

export const DEFAULT_BUDGETS = {
  inheritedBudget: INHERITED_BUDGET,
  perTurnBudget: PER_TURN_BUDGET,
  nearCap: 0.9,
};

export const budgetsOf = ({ config }: Fleet): typeof DEFAULT_BUDGETS => ({
  ...DEFAULT_BUDGETS,
  ...config.lint,
});
