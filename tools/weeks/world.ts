import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { type Agent, environmentOf, type Fleet, loadFleet, storeOf } from '@memfleet/model';
import { createSandbox, type Random, type Sandbox, seededRandom, type Tree } from '@memfleet/sandbox';

/** An agent as its user thinks of it: the same one after a rename, and another after its name is reused. */
export interface Person {
  /** Undefined for the root. */
  name: string | undefined;
  /** The store that it read when it was copied. */
  borrowed?: string;
  /** It was added by hand, and no split has given it the shared store yet. */
  lacksShared?: boolean;
}

/** One memory, as it should be. Its mark is in its index line and in its file, each with a count of its edits. */
export interface Fact {
  mark: string;
  hasFile: boolean;
  text: number;
  wording: number;
  /** Undefined where nothing on record can tell. */
  owner: Person | undefined;
  isDeleted?: boolean;
  /** It is in the shared store, and so reaches everyone. */
  isShared?: boolean;
  /** An undo or a move has parted it from its owner, and has said so. The next split must mend that. */
  isAway?: boolean;
  /** It was edited in two stores, so an older text may stand beside the newest. */
  hasForked?: boolean;
}

/** A real repo and home, and what the test knows to be true of them. */
export class World {
  readonly random: Random;
  readonly sandbox: Sandbox;
  readonly root: Person = { name: undefined };
  readonly people: Person[] = [this.root];
  readonly facts: Fact[] = [];
  readonly copiedStores = new Set<string>();
  hasMoved = false;
  hasCloned = false;
  /**
   * Each path of a repo has a default store, which is copied from and never emptied. Once an undo or a clone has crossed
   * two of them, nothing on record says which text came from which, and an older one may stand beside the newest.
   */
  hasCrossedStores = false;
  /** Where the repo is now. */
  repo: string;
  /**
   * One function for each change not yet undone, newest last. It updates the expected state when that change is undone.
   */
  readonly undos: (() => void)[] = [];
  #count = 0;

  constructor(seed: number, files: Tree = {}) {
    this.random = seededRandom(seed);
    this.sandbox = createSandbox(
      { 'CLAUDE.md': '# Project\n', '.gitignore': 'worktrees\n', ...files },
      { git: false },
    );
    this.repo = this.sandbox.repo;
    this.git('init', '--initial-branch=main');
    this.commit();
  }

  get environment() {
    const variables = { ...this.sandbox.variables, PATH: process.env.PATH };
    return { ...environmentOf(variables), managedDir: this.sandbox.path('../managed') };
  }

  fresh(prefix: string): string {
    return `${prefix}${++this.#count}x`;
  }

  load(dir = this.repo): Fleet {
    return loadFleet({ dir, environment: this.environment });
  }

  dirOf({ name }: Person, checkout = this.repo): string {
    return name ? join(checkout, 'agents', name) : checkout;
  }

  /** The store that each of them gets when started in this checkout. */
  stores(checkout = this.repo): Map<Person, string> {
    const fleet = this.load(checkout);
    const agentOf = (person: Person) =>
      fleet.agents.find(({ dir }) => dir === this.dirOf(person, checkout)) as Agent;
    return new Map(this.people.map((person) => [person, storeOf(fleet, agentOf(person))]));
  }

  git(...args: string[]): void {
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: this.repo,
      env: this.environment.variables,
      stdio: 'pipe',
    });
  }

  commit(checkout = this.repo): void {
    this.git('-C', checkout, 'add', '--all');
    this.git('-C', checkout, 'commit', '--allow-empty', '--message', 'Work');
  }
}
