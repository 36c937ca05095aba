import { sumOf } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { type ClientDescriptor, type ClientView, type LoadedFile, viewOf } from '@memfleet/model/clients';

type Findings =
  'cut' | 'hidden' | 'unfollowed' | 'scoped' | 'skills' | 'subagents' | 'problems' | 'passedOver';

/** A client's view, with sizes in place of the files' text. */
export interface ClientReport extends Pick<ClientView, 'launchDir' | Findings> {
  label: string;
  /** The size of all the instructions that arrive. */
  chars: number;
  files: (Pick<LoadedFile, 'path' | 'scope' | 'depth' | 'importedBy'> & {
    chars: number;
    loadedChars: number;
    /** The same file has arrived before. */
    isRepeat: boolean;
  })[];
  leftOut: string[];
}

export const charsOf = ({ loaded }: ClientView): number => sumOf(loaded, ({ arrives }) => arrives.length);

export function reportClient(fleet: Fleet, client: ClientDescriptor, launchDir = fleet.root): ClientReport {
  const view = viewOf(fleet, client, launchDir);
  const { cut, hidden, unfollowed, scoped, skills, subagents, problems, passedOver } = view;
  const repeats = new Set(view.twice.flatMap((arrivals) => arrivals.slice(1)));
  const files = view.loaded.map((file) => {
    const { path, scope, depth, importedBy, text, arrives } = file;
    return {
      path,
      scope,
      depth,
      importedBy,
      chars: text.length,
      loadedChars: arrives.length,
      isRepeat: repeats.has(file),
    };
  });
  return {
    label: client.label,
    launchDir,
    chars: charsOf(view),
    files,
    cut,
    hidden,
    unfollowed,
    scoped,
    skills,
    subagents,
    problems,
    passedOver,
    leftOut: ['memory', 'hooks', 'MCP servers'],
  };
}
