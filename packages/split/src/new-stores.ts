import { basename, dirname, join } from 'node:path';
import { foldName, isInside, MemfleetError, memoize, sha256, truePath, unique } from '@memfleet/files';
import { type Agent, type Fleet, mainRootOf, storeOf, wasMadeFor } from '@memfleet/model';
import { readRecord, readRecordUnlessDamaged } from '@memfleet/store';

/** The client composes the accents in a store's path, and Windows takes a backslash for a separator. */
const folderName = (name: string) => name.normalize().replaceAll('\\', '-');

/** Where a fleet's stores go, and which are there already. */
export class StoreFolders {
  readonly #fleet: Fleet;
  readonly #memoryRoot: string | undefined;
  readonly #inUse: string[];
  readonly #taken: Set<string>;

  constructor(fleet: Fleet, memoryRoot: string | undefined) {
    this.#fleet = fleet;
    this.#memoryRoot = memoryRoot;
    this.#inUse = unique(fleet.agents.map((agent) => storeOf(fleet, agent)));
    this.#taken = new Set(this.#inUse.map(foldName));
  }

  /**
   * The folder for this fleet's stores. One that the agents' settings already name is preferred, so that it stays the
   * same after a move and on other machines.
   */
  readonly fleetFolderIn = memoize((configDir: string): string => {
    const own = this.#folderByPath(configDir);
    const named = this.#inUse
      .map(dirname)
      .find((folder) => dirname(folder) === dirname(own) && folder === folder.normalize());
    return named ?? own;
  });

  readonly #folderByPath = memoize((configDir: string): string => {
    const root = mainRootOf(this.#fleet);
    return join(
      truePath(this.#fleet.files, join(configDir, 'memfleet')),
      `${folderName(basename(root))}-${sha256(root).slice(0, 8)}`,
    );
  });

  /** Links are resolved, because the client asks before every save to a store that it reaches through one. */
  #parentFor({ configDir }: Agent): string {
    return truePath(this.#fleet.files, this.#memoryRoot ?? this.fleetFolderIn(configDir));
  }

  /**
   * The stores that no agent uses. Every fleet's folder is searched, since a store made in a clone is in a folder named
   * after the clone.
   */
  readonly unusedIn = memoize((configDir: string): string[] => {
    const { files } = this.#fleet;
    const below = (folder: string) => files.list(folder).map(({ name }) => join(folder, name));
    const own = this.#folderByPath(configDir);
    const near = [this.fleetFolderIn(configDir), this.#memoryRoot ?? []].flat();
    const inUse = new Set(this.#inUse);
    // A record of format 1 names no owner, so only its folder tells whose it may be.
    const mayBeOurs = (dir: string) =>
      near.includes(dirname(dir)) || dir.startsWith(own.replace(/\w+$/, ''))
        ? readRecord(files, dir)
        : readRecordUnlessDamaged(files, dir)?.owner;
    return unique([...near, ...below(dirname(own))])
      .flatMap(below)
      .filter((dir) => !inUse.has(dir) && !files.isLink(dir) && mayBeOurs(dir));
  });

  /** The fleet's stores, in use or not. */
  knownTo(agent: Agent): string[] {
    const parent = this.#parentFor(agent);
    return [...this.unusedIn(agent.configDir).filter((dir) => dirname(dir) === parent), ...this.#inUse];
  }

  /** The stores that were made for an agent, and that nobody uses. */
  formerStoresOf(agent: Agent): string[] {
    return this.unusedIn(agent.configDir).filter((dir) => wasMadeFor(this.#fleet, agent, dir));
  }

  /**
   * Reserves a store for an agent: the one that it had before an undo, or else a directory that no agent has ever had.
   */
  take(agent: Agent, current: string, heldForIt?: string): string {
    const isUsable = (dir: string) =>
      !this.#taken.has(foldName(dir)) && (!this.#memoryRoot || dirname(dir) === this.#parentFor(agent));
    return this.#settle(agent, current, heldForIt ?? this.formerStoresOf(agent).find(isUsable));
  }

  /** Like `take`, for a new agent, which cannot have had a store. */
  takeNew(agent: Agent, current: string): string {
    return this.#settle(agent, current, undefined);
  }

  #settle(agent: Agent, current: string, known: string | undefined): string {
    const { files, root } = this.#fleet;
    const parent = this.#parentFor(agent);
    const isUnused = (dir: string) => !this.#taken.has(foldName(dir));
    let dir = known;
    for (let number = 1; !dir; number++) {
      const next = truePath(files, join(parent, folderName(agent.name) + (number > 1 ? `-${number}` : '')));
      if (isUnused(next) && !readRecord(files, next)) dir = next;
    }
    this.#taken.add(foldName(dir));

    const refuse = (cause: string) =>
      new MemfleetError(`${agent.name}'s new memory store would be ${cause}`, {
        code: 'unsafe-change',
        file: dir,
        nextStep: 'Choose another place with --memory-root.',
      });
    if (isInside(root, dir) && !isInside(root, current))
      throw refuse('inside the repo, where it could be committed');
    if (isInside(current, dir) || isInside(dir, current))
      throw refuse('part of the store that it shares now');
    if (!files.stat(dir.normalize()) && dirname(dir) !== dirname(dir).normalize())
      throw refuse('in a path with a decomposed accent, which Claude Code cannot find');
    return dir;
  }
}
