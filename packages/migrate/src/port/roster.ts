import { basename, join, relative, resolve } from 'node:path';
import {
  expandHome,
  type FileView,
  isDir,
  isFile,
  isInside,
  isRecord,
  MemfleetError,
} from '@memfleet/base/files';
import { AGENT_NAME, type Environment } from '@memfleet/model';
import { agentsIn, withVariables } from './config-file.ts';

export interface OpenClawWorkspace {
  id: string;
  dir: string;
}

export const isWorkspace = (files: FileView, dir: string): boolean =>
  ['AGENTS.md', 'SOUL.md', 'IDENTITY.md'].some((name) => isFile(files, join(dir, name)));

/** The workspaces that an OpenClaw directory names, or the directory itself if it is one. */
export function readRoster(
  files: FileView,
  source: string,
  { home, variables }: Environment,
): OpenClawWorkspace[] {
  const file = join(source, 'openclaw.json');
  const hasConfig = isFile(files, file);
  if (!hasConfig && isWorkspace(files, source)) {
    const id = basename(source)
      .replace(/^workspace(?:-|$)/, '')
      .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
      .replace(/^[.-]+/, '');
    return [{ id: id || 'main', dir: source }];
  }
  if (!hasConfig && !isWorkspace(files, join(source, 'workspace'))) {
    throw new MemfleetError('has no openclaw.json, and is no workspace', {
      code: 'not-found',
      file: source,
      nextStep: 'Name ~/.openclaw, or a directory with an AGENTS.md or SOUL.md.',
    });
  }

  const { entries, list, defaults } = agentsIn(files, file);
  const filledIn = (text: string) => withVariables(text, { HOME: home, ...variables }, file).trim();
  // A copy of ~/.openclaw still has paths into the original, so they are redirected into the copy.
  const original = join(home, '.openclaw');
  const locate = (written: string) => {
    const path = resolve(source, expandHome(filledIn(written), home));
    const inCopy = isInside(original, path) && join(source, relative(original, path));
    return inCopy && isDir(files, inCopy) ? inCopy : path;
  };
  const defaultWorkspace =
    isRecord(defaults) && typeof defaults.workspace === 'string' ? locate(defaults.workspace) : undefined;
  const single = defaultWorkspace ?? join(source, 'workspace');
  const listed: Record<string, unknown>[] = isRecord(entries)
    ? Object.entries(entries).map(([id, entry]) => ({ ...(isRecord(entry) && entry), id }))
    : Array.isArray(list)
      ? list.filter(isRecord)
      : [];
  if (listed.length === 0) return [{ id: 'main', dir: single }];

  const byDefault =
    listed.find((entry) => entry.default === true) ?? (listed.length === 1 ? listed[0] : undefined);
  return listed.map((entry) => {
    const { workspace } = entry;
    const written = typeof entry.id === 'string' ? filledIn(entry.id) : '';
    const id = written.replace(/\s+/g, '-');
    if (!AGENT_NAME.test(id)) {
      throw new MemfleetError(`the agent id ${JSON.stringify(entry.id)} cannot be a directory's name`, {
        code: 'invalid-config',
        file,
        nextStep: 'Port its workspace on its own, by naming that directory.',
      });
    }
    if (typeof workspace === 'string' && workspace.trim()) return { id, dir: locate(workspace) };
    const dirOf = (name: string) =>
      defaultWorkspace ? join(defaultWorkspace, name) : join(source, `workspace-${name}`);
    const own = [normalised(id), id].map(dirOf).find((dir) => isDir(files, dir));
    const isDefault = entry === byDefault || id.toLowerCase() === 'main';
    return { id, dir: own ?? (isDefault ? single : dirOf(normalised(id))) };
  });
}

/** The form in which OpenClaw uses an id in a directory's name. */
const normalised = (id: string) =>
  id
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, '-')
    .replace(/^-+|-+$/g, '')
    .slice(0, 64) || 'main';
