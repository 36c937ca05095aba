import { basename, dirname, join, relative } from 'node:path';
import { type FileView, isDir, isInside, listBelow, readExactText, unique } from '@memfleet/base/files';
import { type Agent, contextOf, type Fleet, hookSitesOf } from '@memfleet/model';
import { findBrief } from '@memfleet/model/hook-script';
import { placedFilesOf } from '@memfleet/slim';
import type { Member } from './member.ts';

/** One of an agent's files, and its path under the new name. */
export interface AgentFile {
  from: string;
  to: string;
  /** Set if the text changes too. */
  text?: string;
}

export const filesBelow = (files: FileView, dir: string, enter?: (name: string) => boolean): string[] =>
  listBelow(files, dir, enter).map(({ name }) => join(dir, ...name.split('/')));

export const movedFiles = (paths: string[], from: string, to: string): AgentFile[] =>
  paths.map((path) => ({ from: path, to: join(to, relative(from, path)) }));

/** The parts of a config dir that define an agent. The rest are the client's own records and credentials. */
const CONFIG_ENTRIES = [
  'settings.json',
  'agents',
  'commands',
  'memfleet',
  'output-styles',
  'rules',
  'skills',
];

/**
 * The files in an agent's directory that define it: instructions, settings, hooks and skills. Its work there is left
 * out.
 */
export function definingFilesOf(fleet: Fleet, agent: Agent, ownDir: string): string[] {
  const { files } = fleet;
  const context = contextOf(fleet, agent);
  const entries = (ownDir === agent.dir ? ['.claude', '.mcp.json'] : CONFIG_ENTRIES).map((name) =>
    join(ownDir, name),
  );
  const isSetUp = (name: string) => !['worktrees', 'node_modules', '.git'].includes(name);
  return unique([
    ...context.instructionsThroughPointers().map(({ path }) => path),
    ...placedFilesOf(fleet),
    ...context.hooks.flatMap(({ run }) => run?.printed ?? []),
    ...context.hooks.flatMap((hook) => scriptsRunBy(hook.command, agent.dir)),
    ...entries.flatMap((path) =>
      isDir(files, path) && !files.isLink(path) ? filesBelow(files, path, isSetUp) : path,
    ),
  ]).filter(
    (path) =>
      isInside(ownDir, path) && path !== ownDir && (files.stat(path)?.kind === 'file' || files.isLink(path)),
  );
}

/** Any word of a hook's command may name a file of the launch dir. */
const scriptsRunBy = (command: string, dir: string) =>
  command
    .replace(/"?\$\{?CLAUDE_PROJECT_DIR\}?"?\//g, '')
    .split(/[\s"';|&]+/)
    .map((word) => join(dir, word));

/**
 * A definition's file under a new name. An agent that is started with `--agent` also has its settings and hook files.
 */
export function filesOfRole(fleet: Fleet, { agent, definition }: Member, name: string): AgentFile[] {
  const { files } = fleet;
  const parts: AgentFile[] = [];
  if (definition) {
    const whole = readExactText(files, definition.path) ?? '';
    const own = whole.slice(0, findBrief(whole)?.start);
    const text =
      own
        .replace(/^(["']?name["']?[ \t]*:).*/m, (_, key) => `${key} ${name}`)
        // The client's own template writes the path of the store into the prompt.
        .replace(/(?<=agent-memory(?:-local)?[/\\])[\p{L}\p{N}_-]+/gu, (word) =>
          word === definition.name ? name : word,
        ) + whole.slice(own.length);
    parts.push({ from: definition.path, to: join(dirname(definition.path), `${name}.md`), text });
  }
  if (!agent?.settingsFile) return parts;
  const [site, next] = [agent, { ...agent, name, role: agent.role && name }].map(
    (one) => hookSitesOf(fleet, one).own,
  );
  const settings = readExactText(files, agent.settingsFile);
  if (!site || !next || settings === undefined) return parts;
  const isNamedAfterIt = basename(agent.settingsFile) === `settings.${agent.role ?? agent.name}.json`;
  return [
    ...parts,
    {
      from: agent.settingsFile,
      to: isNamedAfterIt ? join(dirname(agent.settingsFile), `settings.${name}.json`) : agent.settingsFile,
      text: settings.replaceAll(`/${site.subdir}/`, () => `/${next.subdir}/`),
    },
    ...movedFiles(filesBelow(files, site.dir), site.dir, next.dir),
  ];
}
