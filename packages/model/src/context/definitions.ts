import { basename, dirname, join } from 'node:path';
import { groupBy, pathIn, portablePath, scalarText, uniqueBy } from '@memfleet/base/files';
import { DEFINITION_CAP_BYTES, MEMORY_INSTRUCTIONS_CHARS } from '../claude-code/index.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { type Plugin, partsOf, withPluginRoot } from '../plugins/plugin.ts';
import { type Fields, namesIn, readFrontmatterFile, textOf } from './fields.ts';
import { foldersOf, markdownIn } from './folders.ts';
import { type Tools, toolsIn } from './tools.ts';

type MemoryScope = keyof typeof MEMORY_INSTRUCTIONS_CHARS;

/** A file in `.claude/agents`: a custom subagent, or a role for `claude --agent`. */
export interface Definition {
  name: string;
  path: string;
  description: string;
  prompt: string;
  omitClaudeMd: boolean;
  /** Its own store, if it has `memory:`. */
  memoryDir: string | undefined;
  memoryScope: MemoryScope | undefined;
  tools: Tools;
  /** The names of the skills that it starts with. */
  preloads: string[];
  fields: Fields;
  plugin: Plugin | undefined;
}

/** Nearest first: from the launch dir up to the git root, then the config dir. In one folder, the last path wins. */
export function definitionsOf(workspace: Workspace, agent: Agent): Definition[] {
  const { project, added, user } = foldersOf(workspace, agent);
  const definitionsIn = (dir: string) =>
    markdownIn(workspace.files)(pathIn(dir, 'agents')).flatMap((path) => {
      const { name, description } = readFrontmatterFile(workspace.files, path)?.fields ?? {};
      if (typeof name !== 'string' || !/^[^-:][^:]*$/.test(name) || typeof description !== 'string')
        return [];
      return description
        ? definitionAt(workspace, agent, path, name, description.replaceAll('\\n', '\n'))
        : [];
    });
  const definitions = [...project, ...added, ...user]
    .flatMap((dir) => [...groupBy(definitionsIn(dir), ({ name }) => name).values()])
    .map((namesakes) => namesakes.reduce((a, b) => (b.path > a.path ? b : a)));
  return uniqueBy(definitions, ({ name }) => name);
}

/** Unlike a project's definitions, a plugin's need neither a name nor a description. */
export function pluginDefinitionsOf(workspace: Workspace, agent: Agent, plugin: Plugin): Definition[] {
  return partsOf(workspace.files, plugin, 'agents').flatMap(({ path, top }) => {
    const { name, description } = readFrontmatterFile(workspace.files, path)?.fields ?? {};
    const folders = portablePath(top, dirname(path)).split('/').filter(Boolean);
    const fullName = [plugin.name, ...folders, textOf(name) || basename(path, '.md')].join(':');
    return definitionAt(
      workspace,
      agent,
      path,
      fullName,
      textOf(description) || `Agent from ${plugin.name} plugin`,
      plugin,
    );
  });
}

function definitionAt(
  { files, client }: Workspace,
  agent: Agent,
  path: string,
  name: string,
  description: string,
  plugin?: Plugin,
): Definition[] {
  const file = readFrontmatterFile(files, path);
  if (!file || file.bytes > DEFINITION_CAP_BYTES) return [];
  const { fields, body } = file;
  if (!plugin && typeof fields.hooks === 'string') return [];
  const scope = scalarText(fields.memory);
  const memoryScope = Object.hasOwn(MEMORY_INSTRUCTIONS_CHARS, scope) ? (scope as MemoryScope) : undefined;
  return [
    {
      name,
      path,
      description,
      prompt: withPluginRoot(body.trim(), plugin),
      omitClaudeMd: client.omitClaudeMd && scalarText(fields.omitClaudeMd) === 'true',
      memoryDir: memoryScope && join(storesOf(agent, memoryScope), name.replace(/[:/\\]/g, '-')),
      memoryScope,
      tools: toolsIn(fields),
      preloads: namesIn(fields.skills),
      fields,
      plugin,
    },
  ];
}

const storesOf = ({ dir, configDir }: Agent, scope: MemoryScope) =>
  scope === 'user'
    ? pathIn(configDir, 'agent-memory')
    : pathIn(dir, '.claude', scope === 'local' ? 'agent-memory-local' : 'agent-memory');
