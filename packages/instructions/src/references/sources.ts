import { dirname, resolve, sep } from 'node:path';
import { isFile, isInside, pathIn, readText, unique, unlessUnreadable } from '@memfleet/base/files';
import { isMarkdown } from '@memfleet/base/markdown';
import { type Agent, type AgentContext, type Fleet, type FleetStore, readDocument } from '@memfleet/model';
import { findBrief } from '@memfleet/model/hook-script';
import { repoEntries } from './repo.ts';

/** A text that tells agents about this repo. */
export interface Source {
  file: string;
  /** With its brief blanked out. */
  text: string;
  /** `other` is an instruction file that no agent gets at the start, such as an AGENTS.md beside a CLAUDE.md. */
  kind: 'instructions' | 'other' | 'definition' | 'skill' | 'memory';
  agents: Agent[];
  /** The folder that it is for, such as the one that holds its `.claude`. */
  dir: string;
  isRule?: boolean;
  store?: FleetStore;
}

const OTHER_NAMES = new Set(['CLAUDE.md', 'AGENTS.md', 'GEMINI.md', '.github']);

/** The directory that an instruction file or definition applies to: the parent of its `.claude`, or else its folder. */
export function baseOf({ root }: Fleet, path: string): string {
  // A worktree's root is itself below a `.claude`.
  const at = path.indexOf(`${sep}.claude${sep}`, isInside(root, path) ? root.length : 0);
  return at === -1 ? dirname(path) : path.slice(0, at);
}

/** Blanks out a definition's brief, keeping the offsets. Its faults are reported in the files that it copies. */
export function ownText(text: string): string {
  const brief = findBrief(text);
  if (!brief) return text;
  const blank = text.slice(brief.start, brief.end).replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length));
  return text.slice(0, brief.start) + blank + text.slice(brief.end);
}

export const memorySource = ({ root }: Fleet, store: FleetStore, file: string, text: string): Source => ({
  file,
  text,
  kind: 'memory',
  agents: store.agents,
  dir: root,
  store,
});

/** The repo's own instructions, definitions and skills, each once. The user's and plugins' are for all projects. */
export function sourcesOf(fleet: Fleet, contexts: AgentContext[]): Source[] {
  const { files, root } = fleet;
  const sources = new Map<string, Source>();
  const add = (path: string, kind: Source['kind'], agent: Agent, isRule = false): boolean => {
    const file = files.realPath(path);
    const known = sources.get(file);
    if (known && known.agents.at(-1) !== agent) known.agents.push(agent);
    if (known || !isInside(root, file) || !isMarkdown(file) || !isFile(files, file)) return false;
    const text = unlessUnreadable(() => readText(files, file)) ?? '';
    sources.set(file, { file, text: ownText(text), kind, agents: [agent], dir: baseOf(fleet, path), isRule });
    return true;
  };
  const addWithImports = (path: string, agent: Agent): void => {
    if (!add(path, 'other', agent)) return;
    for (const at of unlessUnreadable(() => readDocument(fleet, path))?.imports ?? [])
      addWithImports(resolve(dirname(files.realPath(path)), at.path), agent);
  };

  for (const context of contexts) {
    const { agent, instructions, instructionsOffBecause, definitions, skills } = context;
    const hasPointers = instructions.some(({ document }) => document?.pointers.length);
    const all = instructionsOffBecause
      ? []
      : hasPointers
        ? context.instructionsThroughPointers()
        : instructions;
    for (const { path, document, scope, kind } of all)
      if (document && scope !== 'user') add(path, 'instructions', agent, kind === 'rule');
    const isOwn = ({ path, plugin }: { path: string; plugin: unknown }) =>
      !plugin && !isInside(agent.configDir, path);
    for (const { path } of definitions.filter(isOwn)) add(path, 'definition', agent);
    for (const { path } of skills.filter(isOwn)) add(path, 'skill', agent);
  }
  for (const { dir, name } of repoEntries(fleet)) {
    if (!OTHER_NAMES.has(name)) continue;
    const path = name === '.github' ? pathIn(dir, name, 'copilot-instructions.md') : pathIn(dir, name);
    if (sources.has(files.realPath(path))) continue;
    const above = fleet.agents.filter((agent) => isInside(agent.dir, dir));
    const nearest = above.reduce((a, b) => (b.dir.length > a.dir.length ? b : a), above[0] as Agent);
    if (contexts.some(({ agent }) => agent === nearest)) addWithImports(path, nearest);
  }
  return [...sources.values()];
}

/** The working directories that a reader of the text may have, likeliest first. */
export const dirsOf = ({ root }: Fleet, { dir, agents }: Source): string[] =>
  unique([dir, ...(agents.length === 1 ? agents.map((agent) => agent.dir) : []), root]);
