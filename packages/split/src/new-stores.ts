import { basename, dirname, join } from 'node:path';
import { foldName, isInside, MemfleetError, memoize, sha256, truePath, unique } from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import {
  type Agent,
  type Fleet,
  guessedSighting,
  kinshipWith,
  mainRootOf,
  otherProjectOn,
  projectOf,
  ROOT_PLACE,
  sightingsOf,
  signOf,
  storeOf,
  storesOf,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readLedger, readRecord, readRecordUnlessDamaged, type Sighting } from '@memfleet/model/store';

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
   * The folder for this fleet's stores. A folder that the agents' settings already name is preferred, so that it stays
   * the same after a move and on other machines.
   */
  readonly fleetFolderIn = memoize((configDir: string): string => {
    const own = this.#folderByPath(configDir);
    const fleet = this.#fleet;
    const named = storesOf(fleet)
      .flatMap(({ kind, dir, agents: [agent] }) =>
        agent && kind !== 'subagent' ? { agent, store: dir } : [],
      )
      .find(({ agent, store }) => {
        const folder = dirname(store);
        return (
          dirname(folder) === dirname(own) &&
          folder === folder.normalize() &&
          !otherProjectOn(fleet, store, agent)
        );
      });
    return named ? dirname(named.store) : own;
  });

  /** The folders that were named for this checkout or for its origin. */
  foldersIn(configDir: string): string[] {
    const [own, sign] = [this.#folderByPath(configDir), signOf(this.#fleet)];
    const all = this.#fleet.files.list(dirname(own)).map(({ name }) => join(dirname(own), name));
    return [own, ...all.filter((folder) => sign && new RegExp(`-[0-9a-f]{8}${sign}$`).test(folder))];
  }

  readonly #folderByPath = memoize((configDir: string): string => {
    const root = mainRootOf(this.#fleet);
    return join(
      truePath(this.#fleet.files, join(configDir, 'memfleet')),
      `${folderName(basename(root))}-${sha256(root).slice(0, 8)}${signOf(this.#fleet)}`,
    );
  });

  /** Links are resolved, because the client asks before every save to a store that it reaches through one. */
  #parentFor({ configDir }: Agent): string {
    const { files, root, environment } = this.#fleet;
    // In a config dir that is part of the repo, a store would be committed, and its path would hold in no other clone.
    const outside = isInside(root, configDir) ? environment.configDir : configDir;
    return truePath(files, this.#memoryRoot ?? this.fleetFolderIn(outside));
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

  /** The last sighting of each store of this project that no agent names, even if an undo has left nothing of it. */
  readonly unnamedIn = memoize((configDir: string): Sighting[] => {
    const fleet = this.#fleet;
    const inUse = new Set(this.#inUse);
    const known = [...readLedger(fleet.files, fleet.environment.stateDir).sightings.keys()];
    // Naming the fleet's folder takes a run of git, and most users have no store that memfleet made.
    if (known.length === 0 && !this.#memoryRoot && !fleet.files.stat(join(configDir, 'memfleet'))) return [];
    // A store whose name came through git has no record, but its folder says that it is this project's.
    const signed = this.foldersIn(configDir)
      .flatMap((folder) => fleet.files.list(folder).map(({ name }) => join(folder, name)))
      .filter(
        (dir) =>
          !basename(dir).startsWith('_') &&
          !readRecordUnlessDamaged(fleet.files, dir) &&
          fleet.files.stat(join(dir, INDEX_NAME)),
      );
    const guessed = (store: string) => (signed.includes(store) ? guessedSighting(fleet, store) : []);
    return unique([...this.unusedIn(configDir), ...known, ...signed])
      .flatMap((dir) => (inUse.has(dir) ? [] : (sightingsOf(fleet, dir).at(-1) ?? guessed(dir))))
      .filter(({ place, project }) => place !== ROOT_PLACE && kinshipWith(fleet, project) === 'same');
  });

  /**
   * The stores of a checkout that is gone, and that had this project's first commit and no origin. It may have been this
   * one, or another project from the same template.
   */
  readonly #doubtfulIn = memoize((configDir: string): Sighting[] => {
    const fleet = this.#fleet;
    return this.unusedIn(configDir)
      .flatMap((store) => sightingsOf(fleet, store).at(-1) ?? [])
      .filter(
        ({ place, project }) =>
          place !== ROOT_PLACE &&
          !project.origin &&
          project.commit &&
          project.commit === projectOf(fleet).commit &&
          kinshipWith(fleet, project) === 'unsure',
      );
  });

  readonly #isFree = ({ store }: Sighting): boolean => !this.#taken.has(foldName(store));

  /** The stores from `unnamedIn` that this plan has not yet given to an agent. */
  freeFor(agent: Agent): Sighting[] {
    return this.unnamedIn(agent.configDir).filter(this.#isFree);
  }

  /** The free stores, and those that may be another project's. */
  candidatesFor(agent: Agent): Sighting[] {
    return [...this.#doubtfulIn(agent.configDir).filter(this.#isFree), ...this.freeFor(agent)];
  }

  /**
   * Salts the hash in a new store's name. Another machine may have had an agent of the same name, so the salt
   * identifies this checkout and its commit. It is not random, so that the same files give the same plan.
   */
  readonly #saltOf = memoize((root: string): string => {
    const { birthtimeMs, inode } = this.#fleet.files.stat(root) ?? {};
    return [root, birthtimeMs, inode, inertGit(this.#fleet, root)('rev-parse', 'HEAD')].join(' ');
  });

  /** Reserves a store for an agent: its `former` one, or else a directory that no agent has ever had. */
  take(
    agent: Agent,
    current: string,
    { former, isAdded }: { former?: string; isAdded?: boolean } = {},
  ): string {
    const { files, root } = this.#fleet;
    const parent = this.#parentFor(agent);
    let dir = former;
    for (let attempt = 0; !dir; attempt++) {
      const hash = sha256(`${this.#saltOf(root)} ${agent.name} ${attempt}`).slice(0, 8);
      const next = truePath(
        files,
        join(parent, `${folderName(agent.name)}-${hash}${isAdded ? '-added' : ''}`),
      );
      const isUsed = this.#taken.has(foldName(next)) || files.stat(next);
      if (!isUsed && sightingsOf(this.#fleet, next).length === 0) dir = next;
    }
    this.#taken.add(foldName(dir));

    const refuse = (cause: string) =>
      new MemfleetError(`${agent.name}'s new memory store would be ${cause}`, {
        code: 'unsafe-change',
        file: dir,
        nextStep: 'Choose another directory with --memory-root.',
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
