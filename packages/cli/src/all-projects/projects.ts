import { abbreviateHome, diskView, isInside, MemfleetError, shellWord, uniqueBy } from '@memfleet/base/files';
import {
  type Environment,
  environmentOf,
  type Fleet,
  fileTimesIn,
  findProjects,
  fleetOfLoneStore,
  isProject,
  type KnownStore,
  LONE_STORE,
  loadFleet,
  ownStoresOf,
  type StoreSummary,
  summaryOf,
} from '@memfleet/model';
import { type Failure, failureOf } from '@memfleet/views/failure';
import { failuresView, unusedView } from '@memfleet/views/projects';
import { type Line, sections } from '@memfleet/views/text';
import type { CommonFlags } from '../flags.ts';
import { COULD_NOT_DO_IT } from '../run-program.ts';
import { print, printAside, printJson } from '../terminal/output.ts';

export interface Project {
  fleet: Fleet;
  /** Null for a store that has no project. */
  root: string | null;
  /** Its path for display, with `~` for the home directory. */
  name: string;
  /** The readable stores, without any that an earlier project already has. */
  stores: StoreSummary[];
}

export const storeChoiceOf = ({ stores }: Project) => ({ stores: stores.map(({ name }) => name) });

export const hasMemory = ({ stores }: Project): boolean => stores.some(({ times }) => times.length > 0);

/** One command's run over the machine. What fails in one project is kept for the end, and stops no other. */
export class AllProjects {
  readonly environment: Environment = environmentOf();
  /** The roots of all projects, including those that cannot be read. */
  readonly roots: string[];
  readonly projects: Project[] = [];
  readonly unused: KnownStore[];
  readonly #failures: { root: string; error: Failure }[] = [];

  /** `dir` is the command's operand. */
  constructor(dir?: string) {
    if (dir !== undefined)
      throw new MemfleetError('--all-projects covers every project, so it takes no directory', {
        code: 'usage',
        nextStep: `Leave out either --all-projects or ${dir}.`,
      });
    const { roots, stores } = findProjects(this.environment);
    this.roots = roots;
    const used = new Set<string>();
    for (const root of roots) this.#try(root, () => this.#open(root, used));
    // The stores of an unreadable project are unknown, so none below it is called unused.
    const unread = this.#failures.flatMap(({ root }) =>
      this.projects.some((one) => one.root === root) ? [] : root,
    );
    const files = diskView();
    this.unused = stores.filter(
      ({ dir: store, project, isProjectGone }) =>
        !used.has(store) &&
        (isProjectGone || !unread.some((root) => isInside(root, project ?? ''))) &&
        this.#try(project ?? store, () => fileTimesIn(files, store).length > 0),
    );
  }

  #open(root: string, used: Set<string>): void {
    const fleet = loadFleet({ dir: root, environment: this.environment });
    const own = ownStoresOf(fleet).filter(({ dir }) => !used.has(dir));
    if (!isProject(fleet)) return;
    for (const { dir } of own) used.add(dir);
    const stores = own.flatMap((store) => this.#try(root, () => summaryOf(fleet, store)) ?? []);
    this.projects.push({ fleet, root, name: this.show(root), stores });
  }

  #try<Result>(root: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.#failures.push({ root, error: failureOf(error) });
      return undefined;
    }
  }

  show = (path: string): string => abbreviateHome(path, this.environment.home).replace(/^~\/$/, '~');

  /** The projects that have memories, and the unused stores as if they were projects. Only for reading. */
  withMemory(): Project[] {
    const lone = this.unused.map(({ dir, project, isProjectGone }): Project => {
      const fleet = fleetOfLoneStore(this.environment, dir);
      const store = { name: LONE_STORE, dir, fullness: 0, isFull: false, times: [] };
      const name = `${this.show(project ?? dir)} (${isProjectGone ? 'gone' : 'unused store'})`;
      return { fleet, root: null, name, stores: [store] };
    });
    return [...this.projects.filter(hasMemory), ...lone];
  }

  /** Returns the items for which `work` succeeded, each with its result. Failures are kept for `conclude`. */
  async each<Item extends Project, Result extends object>(
    items: Item[],
    work: (item: Item) => Result | Promise<Result>,
    adviceFor = (item: Item, _error: unknown, nextStep = '') =>
      nextStep.includes('`memfleet') ? `In ${item.name}: ${nextStep}` : nextStep,
  ): Promise<(Item & Result)[]> {
    const done: (Item & Result)[] = [];
    for (const item of items) {
      try {
        done.push({ ...item, ...(await work(item)) });
      } catch (thrown) {
        const error = failureOf(thrown);
        // A mistake in the command is the same in every project.
        if (error.code === 'usage' && !error.file) throw thrown;
        const nextStep = adviceFor(item, thrown, error.nextStep) || undefined;
        this.#failures.push({ root: item.root ?? item.stores[0]?.dir ?? '', error: { ...error, nextStep } });
      }
    }
    return done;
  }

  get isEmpty(): boolean {
    return this.projects.length + this.unused.length + this.#failures.length === 0;
  }

  get unusedLines(): Line[] {
    return unusedView(this.unused, this.show, shellWord);
  }

  /** Prints the result with the stores that have no project, and names what failed. */
  conclude({ format }: Pick<CommonFlags, 'format'>, json: object, text: Line[][]): void {
    const failures = uniqueBy(
      this.#failures,
      ({ root, error }) => `${root}\0${error.file}\0${error.message}`,
    );
    if (format === 'json') printJson({ ...json, unusedStores: this.unused, failures });
    else if (this.isEmpty)
      print([
        ...text.flat(),
        `Claude Code has no project on record in ${this.show(this.environment.configDir)}.`,
      ]);
    else print(sections(text));
    printAside(failuresView(failures, this.show));
    if (failures.length > 0) process.exitCode = COULD_NOT_DO_IT;
  }
}

/** A command for one project, to paste in any directory. */
export const commandIn = (root: string, words: string[], args: string[] = []): string =>
  ['memfleet', ...words, root, ...args].map(shellWord).join(' ');
