import { join } from 'node:path';
import {
  decode,
  type FileView,
  isInside,
  listBelow,
  memoize,
  memoizeWeakly,
  pathIn,
  scalarText,
  selfAndAncestors,
  uniqueBy,
} from '@memfleet/files';
import { gitRootOf } from '@memfleet/git';
import { bodyStart, frontmatterOf } from '@memfleet/markdown';
import type { Agent, Place } from '../fleet/types.ts';

/** A file in `.claude/agents`: a custom subagent, or a role for `claude --agent`. */
export interface Definition {
  name: string;
  path: string;
  prompt: string;
  omitClaudeMd: boolean;
  /** Its own store, if it has `memory:`. */
  memoryDir: string | undefined;
}

const parseBytes = memoizeWeakly((bytes: Uint8Array) => {
  const text = decode(bytes);
  return { fields: frontmatterOf(text), prompt: text.slice(bodyStart(text)).trim() };
});

/** Agents share most of the directories above them. */
const filesByDir = memoizeWeakly((files: FileView) => {
  const below = (dir: string) => listBelow(files, dir).map(({ name }) => join(dir, name));
  return {
    project: memoize((dir: string) => below(pathIn(dir, '.claude', 'agents'))),
    user: memoize((configDir: string) => below(pathIn(configDir, 'agents'))),
  };
});

/** Nearest first: from the launch dir up to the git root, then the config dir. */
export function definitionsOf({ files, client }: Place, agent: Agent): Definition[] {
  const top = gitRootOf(files, agent.dir) ?? agent.dir;
  const paths = [
    ...selfAndAncestors(agent.dir)
      .filter((dir) => isInside(top, dir))
      .flatMap(filesByDir(files).project),
    ...filesByDir(files).user(agent.configDir),
  ];
  if (paths.length === 0) return [];
  const stores = new Map<unknown, string>([
    ['project', pathIn(agent.dir, '.claude', 'agent-memory')],
    ['local', pathIn(agent.dir, '.claude', 'agent-memory-local')],
    ['user', pathIn(agent.configDir, 'agent-memory')],
  ]);

  const definitions = paths.flatMap((path): Definition[] => {
    const bytes = path.endsWith('.md') ? files.read(path) : undefined;
    if (!bytes) return [];
    const { fields, prompt } = parseBytes(bytes);
    if (typeof fields.name !== 'string' || !fields.description) return [];
    const store = stores.get(fields.memory);
    const omitClaudeMd = client.omitClaudeMd && scalarText(fields.omitClaudeMd) === 'true';
    return [
      {
        name: fields.name,
        path,
        prompt,
        omitClaudeMd,
        memoryDir: store && join(store, fields.name.replace(/[:/\\]/g, '-')),
      },
    ];
  });
  return uniqueBy(definitions, ({ name }) => name);
}
