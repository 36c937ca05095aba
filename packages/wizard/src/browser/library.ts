import { applyPlan } from '@memfleet/history';
import type { Plan } from '@memfleet/history/plan';
import { listMemories, type MemoryList, type StoreChoice } from '@memfleet/memory';
import { type Fleet, loadFleet } from '@memfleet/model';

/** The stores as the browser last read them, and what it has changed in them. */
export class Library {
  readonly choice: StoreChoice;
  /** The summaries of the plans that were applied. */
  readonly done: string[] = [];
  fleet: Fleet;
  list: MemoryList;
  /** Leaving waits for this, so that no write is cut short. */
  applying: Promise<unknown> = Promise.resolve();

  constructor(fleet: Fleet, choice: StoreChoice) {
    this.fleet = fleet;
    this.choice = choice;
    this.list = listMemories(fleet, choice);
  }

  /** Loads the fleet again, since agents go on saving while the browser is open. */
  fresh(): Fleet {
    return loadFleet({ dir: this.fleet.root, environment: this.fleet.environment });
  }

  async apply(command: string, plan: Plan): Promise<void> {
    const { environment } = this.fleet;
    const applied = applyPlan(plan, { stateDir: environment.stateDir, environment, command });
    this.applying = applied.then(
      () => this.done.push(...plan.summary),
      () => {},
    );
    await applied;
    this.fleet = this.fresh();
    this.list = listMemories(this.fleet, this.choice);
  }
}
