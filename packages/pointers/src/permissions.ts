import { isInside, portablePath } from '@memfleet/files';
import { type Agent, contextOf, type Fleet, ownSettingsFile, withFiles } from '@memfleet/model';
import { type Draft, editJsonFile } from '@memfleet/plan';
import { homePath } from './rewrite.ts';

/** Lets an agent read one file outside its launch dir without being asked. Gives whether it needed a new rule. */
export function allowReading(draft: Draft, fleet: Fleet, agent: Agent, path: string): boolean {
  if (isInside(agent.dir, path)) return false;
  // The client anchors a relative rule in the launch dir. This form holds in any clone.
  const pattern = isInside(fleet.root, path)
    ? `//**/${literal(portablePath(fleet.root, path))}`
    : literal(homePath(fleet, path));
  const rule = `Read(${pattern})`;
  const { settings } = contextOf(withFiles(fleet, draft.files), agent);
  const allowed = settings.files.flatMap(({ scope, data }) =>
    scope === 'project' || scope === 'flag' ? (data.permissions?.allow ?? []) : [],
  );
  const file = ownSettingsFile(fleet, agent).path;
  const own = settings.files.find((candidate) => candidate.path === file)?.data.permissions?.allow ?? [];
  if ([...allowed, ...own].some((existing) => existing === rule || existing === 'Read')) return false;
  editJsonFile(draft, file, ['permissions', 'allow', -1], rule);
  return true;
}

/** Rules are gitignore patterns inside parentheses. `?` stands for a char that means something in either. */
const literal = (path: string) => path.replace(/[*[\]()\\]/g, '?');
