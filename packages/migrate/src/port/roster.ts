import { basename, join, resolve } from 'node:path';
import {
  expandHome,
  type FileView,
  isDir,
  isFile,
  isRecord,
  MemfleetError,
  readExactText,
} from '@memfleet/files';
import JSON5 from 'json5';

export interface Workspace {
  id: string;
  dir: string;
}

const SAFE_ID = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,99}$/u;

export const isWorkspace = (files: FileView, dir: string): boolean =>
  ['AGENTS.md', 'SOUL.md', 'IDENTITY.md'].some((name) => isFile(files, join(dir, name)));

/** The workspaces that an OpenClaw directory names, or the directory itself if it is one. */
export function readRoster(files: FileView, source: string, home: string): Workspace[] {
  const file = join(source, 'openclaw.json');
  const text = readExactText(files, file);
  if (text === undefined && isWorkspace(files, source)) {
    const id = basename(source)
      .replace(/^workspace(?:-|$)/, '')
      .replace(/[^\p{L}\p{N}_.-]+/gu, '-')
      .replace(/^[.-]+/, '');
    return [{ id: id || 'main', dir: source }];
  }
  if (text === undefined && !isWorkspace(files, join(source, 'workspace'))) {
    throw new MemfleetError('has no openclaw.json, and is no workspace', {
      code: 'not-found',
      file: source,
      nextStep: 'Name ~/.openclaw, or a directory with an AGENTS.md or SOUL.md.',
    });
  }

  const { entries, list, defaults } = agentsIn(file, text ?? '{}');
  // A copy of ~/.openclaw still names the original's paths, and means its own.
  const locate = (path: string) => {
    const inCopy = path.startsWith('~/.openclaw/')
      ? join(source, path.slice('~/.openclaw/'.length))
      : undefined;
    return inCopy && isDir(files, inCopy) ? inCopy : resolve(source, expandHome(path, home));
  };
  const shared =
    isRecord(defaults) && typeof defaults.workspace === 'string' ? locate(defaults.workspace) : undefined;
  const single = shared ?? join(source, 'workspace');
  const listed = isRecord(entries)
    ? Object.entries(entries).map(([id, entry]) => ({ ...(isRecord(entry) && entry), id }))
    : Array.isArray(list)
      ? list.filter(isRecord)
      : [];
  if (listed.length === 0) return [{ id: 'main', dir: single }];

  return listed.map((entry: Record<string, unknown>) => {
    const { id, workspace } = entry;
    if (typeof id !== 'string' || !SAFE_ID.test(id)) {
      throw new MemfleetError(`the agent id ${JSON.stringify(id)} cannot be a directory's name`, {
        code: 'invalid-config',
        file,
        nextStep: 'Port its workspace on its own, by naming that directory.',
      });
    }
    if (typeof workspace === 'string') return { id, dir: locate(workspace) };
    const own = shared ? join(shared, id) : join(source, `workspace-${id}`);
    const isDefault = listed.length === 1 || entry.default === true || id === 'main';
    return { id, dir: isDefault && !isDir(files, own) ? single : own };
  });
}

/** The rest of the file may hold tokens, so nothing else is kept, and no error quotes it. */
function agentsIn(file: string, text: string): Record<string, unknown> {
  try {
    const { agents } = JSON5.parse(text);
    return isRecord(agents) ? agents : {};
  } catch (error) {
    throw new MemfleetError('is not valid JSON5', {
      code: 'invalid-config',
      file,
      line: (error as { lineNumber?: number }).lineNumber,
      nextStep: 'Correct it, or name one workspace.',
    });
  }
}
