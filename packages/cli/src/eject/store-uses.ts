import { basename, dirname, join, posix } from 'node:path';
import { isInside, MemfleetError, portablePath, truePath } from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import { readHistory, SPLIT_FIRST } from '@memfleet/history';
import { Draft } from '@memfleet/history/plan';
import { type Agent, type Fleet, otherProjectOn, storeOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { type Group, MANIFEST_NAME, readManifest } from '@memfleet/model/hook-script';
import { MAIN_ONLY_GROUP } from '@memfleet/split';
import { locate, type Site, sitesOf } from './sites.ts';

/** A store whose index an agent got from a hook, and not from auto-memory. */
export interface StoreUse {
  agent: Agent;
  dir: string;
  /** It is the agent's own, and auto-memory is off. Otherwise it is the private shared store. */
  isMainOnly: boolean;
}

/** The store whose index is a group's first file, if auto-memory is to take that over. The team's index stays a file. */
export function indexTakenFrom(
  fleet: Fleet,
  site: Site,
  { name, store, files: [first] }: Group,
): string | undefined {
  const index = first && basename(first.path) === INDEX_NAME ? locate(fleet, site, first.path) : undefined;
  const isTaken = index && (store ? !isInside(fleet.root, index) : name === MAIN_ONLY_GROUP);
  return isTaken ? truePath(fleet.files, dirname(index)) : undefined;
}

/** What a main-only hook says after its two lines on saving, such as where a ported agent's daily notes are. */
export function adviceIn({ name, intro = '', files: [index] }: Group): string | undefined {
  const advice = intro.split('\n').slice(2).join('\n');
  if (name !== MAIN_ONLY_GROUP || !index || !advice) return undefined;
  return `Your memory is in ${posix.dirname(index.path)}/. ${advice}`;
}

export function storeUsesOf(fleet: Fleet): StoreUse[] {
  const sites = sitesOf(fleet);
  const isEjected = !sites.some(({ dir }) => fleet.files.stat(join(dir, MANIFEST_NAME)));
  const files = isEjected ? withFormerManifests(fleet, sites) : fleet.files;
  return sites.flatMap((site) =>
    (readManifest(files, site.dir)?.groups ?? []).flatMap((group) => {
      const dir = indexTakenFrom(fleet, site, group);
      if (!dir || (isEjected && !group.store)) return [];
      const other = site.agents[0] && group.store ? otherProjectOn(fleet, dir, site.agents[0]) : undefined;
      if (other && !other.isHere && isEjected) return [];
      if (other && !other.isHere)
        throw new MemfleetError(`this store ${other.isUnsure ? 'may belong' : 'belongs'} to ${other.name}`, {
          code: 'needs-answer',
          file: dir,
          nextStep: SPLIT_FIRST,
        });
      // An eject may have removed the settings file, and with it the site's readers.
      const agents = isEjected ? site.agents : site.readers;
      return agents
        .filter((agent) => !group.store || storeOf(fleet, agent) !== dir)
        .map((agent) => ({ agent, dir, isMainOnly: !group.store }));
    }),
  );
}

/**
 * The files with the deleted manifests restored from git. An eject that was pulled from another machine could not reach
 * this machine's shared store, and the manifests say which agents were given that store.
 */
function withFormerManifests(fleet: Fleet, sites: Site[]): Fleet['files'] {
  const { files, root, environment } = fleet;
  const history = readHistory(root, environment.stateDir);
  if (history.some(({ command, status }) => command === 'eject' && status === 'applied')) return files;
  const git = inertGit(fleet, root);
  const names = sites.map(({ dir }) => portablePath(root, join(dir, MANIFEST_NAME)));
  const log = ['log', '-1', '--no-show-signature', '--no-renames', '--diff-filter=D', '--format=%H'];
  const commit = git('--literal-pathspecs', ...log, '--', ...names)?.trim();
  const former = new Draft(files, root);
  for (const name of commit ? names : []) {
    const text = git('cat-file', 'blob', `${commit}^:./${name}`);
    if (text) former.write(join(root, name), text);
  }
  return former.files;
}
