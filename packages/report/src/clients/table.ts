import { groupBy, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { type ClientView, type ConfigProblem, claude, clientsInUse, viewOf } from '@memfleet/model/clients';
import { charsOf } from './one.ts';

/** `copy`: another file brings the same text. `scoped`: it waits until a file that matches is read. */
export type FileState = 'loads' | 'cut' | 'twice' | 'copy' | 'scoped' | 'ignored';

export interface ClientTable {
  launchDir: string;
  clients: {
    name: string;
    label: string;
    sign?: string;
    chars: number;
    skills: number;
    problems: ConfigProblem[];
  }[];
  /** A file and the links to it are one row. `states` is by the client's name. */
  files: { paths: string[]; states: Record<string, FileState> }[];
}

/** Undefined if Claude Code is the only client in use. Finding that out takes only a few `stat` calls. */
export function clientTableOf(fleet: Fleet, launchDir = fleet.root): ClientTable | undefined {
  const others = clientsInUse(fleet);
  if (others.length === 0) return undefined;
  const inUse = [{ client: claude, sign: undefined }, ...others].map(({ client, sign }) => ({
    sign,
    view: viewOf(fleet, client, launchDir),
  }));
  const paths = inUse.flatMap(({ view }) =>
    [...view.loaded, ...view.hidden, ...view.scoped].map(({ path }) => path),
  );
  const rows = [...groupBy(unique(paths).sort(), fleet.files.realPath).values()];
  const textOf = (row: string[]) =>
    inUse
      .flatMap(({ view }) => view.loaded)
      .find(({ path }) => row.includes(path))
      ?.text.trim();
  return {
    launchDir,
    clients: inUse.map(({ view, sign }) => {
      const { client, skills, problems } = view;
      return {
        name: client.name,
        label: client.label,
        sign,
        chars: charsOf(view),
        skills: skills.length,
        problems,
      };
    }),
    files: rows.map((row) => ({
      paths: row,
      states: Object.fromEntries(
        inUse.map(({ view }) => [view.client.name, stateOf(view, row, textOf(row))]),
      ),
    })),
  };
}

function stateOf(view: ClientView, row: string[], text: string | undefined): FileState {
  const isIn = (files: { path: string }[]) => files.some(({ path }) => row.includes(path));
  if (isIn(view.cut)) return 'cut';
  if (isIn(view.twice.flat())) return 'twice';
  if (isIn(view.loaded)) return 'loads';
  if (isIn(view.scoped)) return 'scoped';
  const isCopy =
    isIn(view.hidden.filter(({ reason }) => reason === 'copy')) ||
    view.loaded.some(({ arrives }) => arrives.trim() === text);
  return isCopy ? 'copy' : 'ignored';
}
