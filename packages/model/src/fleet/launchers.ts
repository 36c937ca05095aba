import { join } from 'node:path';
import {
  abbreviateHome,
  pathIn,
  readJsonObject,
  readText,
  recordOf,
  textsOf,
  uniqueBy,
  unlessUnreadable,
} from '@memfleet/base/files';
import { INDEX_NAME } from '../claude-code/index.ts';
import { contextOf } from '../context/context.ts';
import { launchOf, openingOf, sessionsByAge } from '../transcripts/index.ts';
import type { AgentConfig } from './config-types.ts';
import type { Agent, Fleet } from './types.ts';

/** A script, or a set of shell aliases, that may start the client. */
export interface LaunchScript {
  file: string;
  text: string;
}

export interface Sign {
  file: string;
  entry: AgentConfig;
}

export const ADDRESSES_AN_AGENT = /^(?:You are|You're|あなたは|你是)/m;
const SCRIPT_FOLDERS = ['.', 'scripts', 'bin'];
const SCRIPT_NAME = /\.(?:sh|bash|zsh|fish|ps1)$|^(?:Makefile|[jJ]ustfile|Procfile)$/;
const PROFILES = ['.bashrc', '.bash_aliases', '.zshrc', '.config/fish/config.fish'];
const LARGEST_SCRIPT = 100_000;
const SESSIONS_READ = 6;
const INLINE_PROMPT = /--(append-)?system-prompt[= ]+\\?(["'])([^"'$`\\\n][^\n]*?)(?:\\?\2|$)/gm;
const ROLE_FLAG = /\bclaude\b.* --agent[= ]+["']?([\w.-]+)/g;
const CLIENTS_OWN = /^\s*You are (?:Claude|a Claude|an (?:interactive|agent working))/;

const hasMemories = (fleet: Fleet, agent: Agent) =>
  Boolean(fleet.files.stat(pathIn(contextOf(fleet, agent).memory.dir, INDEX_NAME))?.size);

/** The project's scripts, and those of the user's shell aliases that may be for this project. */
export function launchScriptsOf(fleet: Fleet): LaunchScript[] {
  const { files, root } = fleet;
  const scripts = SCRIPT_FOLDERS.flatMap((folder) =>
    files
      .list(join(root, folder))
      .filter(
        ({ name, kind }) =>
          kind === 'file' && (SCRIPT_NAME.test(name) || (folder !== '.' && !name.includes('.'))),
      )
      .map(({ name }) => join(root, folder, name))
      .filter((file) => (files.stat(file)?.size ?? 0) < LARGEST_SCRIPT)
      .map((file) => ({ file, text: readText(files, file) ?? '' })),
  );
  const manifest = join(root, 'package.json');
  const tasks = readText(files, manifest)?.includes('claude ')
    ? textsOf(Object.values(recordOf(readJsonObject(files, manifest).scripts)))
    : [];
  return [...scripts, { file: manifest, text: tasks.join('\n') }, ...aliasesFor(fleet)]
    .filter(({ text }) => text.includes('system-prompt') || text.includes('--agent'))
    .map(({ file, text }) => ({ file, text: text.replace(/^\s*#.*/gm, '').replace(/\\\r?\n/g, ' ') }));
}

/**
 * An alias that names no directory could be for any project. It counts only if this project has memories and no
 * transcripts. With transcripts, the sessions' own prompts are better evidence.
 */
function aliasesFor(fleet: Fleet): LaunchScript[] {
  const { files, root, environment, agents } = fleet;
  const { home } = environment;
  const mayBeHere =
    agents[0] && hasMemories(fleet, agents[0]) && sessionsByAge(files, agents[0]).length === 0;
  const isForHere = (line: string) =>
    [root, abbreviateHome(root, home)].some((path) => line.includes(path)) ||
    (mayBeHere && !/\bcd /.test(line));
  return PROFILES.map((name) => {
    const file = join(home, name);
    const lines = unlessUnreadable(() => readText(files, file))?.match(/^.*\bclaude .*/gm) ?? [];
    return { file, text: lines.filter(isForHere).join('\n') };
  });
}

/** Definitions that a script runs as the main thread. */
export function rolesIn(fleet: Fleet, launchScripts: LaunchScript[]): Sign[] {
  const [root] = fleet.agents;
  const isSubagent = (name: string) =>
    root &&
    !fleet.agents.some(({ role }) => role === name) &&
    contextOf(fleet, root).definitions.some((one) => one.name === name);
  return launchScripts.flatMap(({ file, text }) =>
    [...text.matchAll(ROLE_FLAG)].flatMap(([, name = '']) =>
      isSubagent(name) ? { file, entry: { name, agent: name } } : [],
    ),
  );
}

/** System prompts that are inline in a script, or that recent sessions had. It takes two to suggest several agents. */
export function personasIn(fleet: Fleet, launchScripts: LaunchScript[]): Sign[] {
  const written = launchScripts.flatMap(({ file, text }) =>
    [...text.matchAll(INLINE_PROMPT)].map(([, appends, , prompt = '']) => ({
      file,
      prompt,
      replaces: !appends,
    })),
  );
  const known = fleet.agents.flatMap(({ promptStart }) => promptStart?.split('\n')[0] || []);
  const found = uniqueBy([...written, ...promptsOfSessions(fleet)], ({ prompt }) => prompt).filter(
    ({ prompt }) => !known.some((start) => prompt.includes(start)),
  );
  if (found.length + known.length < 2) return [];
  const names = found.map(({ prompt }) =>
    /^You(?: are|'re) (?:an? |the )?([a-z][\w-]*)/i.exec(prompt)?.[1]?.toLowerCase(),
  );
  return found.map(({ file, prompt, replaces }, index) => {
    const name = names[index];
    const isFree = name && names.indexOf(name) === names.lastIndexOf(name);
    return {
      file,
      entry: {
        name: isFree ? name : `persona-${known.length + index + 1}`,
        [replaces ? 'systemPrompt' : 'appendSystemPrompt']: prompt,
      },
    };
  });
}

/** A script's prompt is the last part of the system prompt. It is known by its first line such as "You are…". */
function promptsOfSessions(fleet: Fleet) {
  const { files, agents } = fleet;
  const [root] = agents;
  const sessions = root && hasMemories(fleet, root) ? sessionsByAge(files, root).slice(0, SESSIONS_READ) : [];
  const promptOf = ({ file }: { file: string }) => {
    const parts = openingOf(files)(file).systemPrompt;
    const prompt = parts
      .at(-1)
      ?.slice(0, 300)
      .split('\n')
      .find((line) => ADDRESSES_AN_AGENT.test(line));
    if (!prompt || CLIENTS_OWN.test(prompt) || launchOf(files, file).role) return [];
    return { file, prompt: prompt.trim(), replaces: parts.length === 1 };
  };
  // Someone who uses personas has used one lately. So for an ordinary project, only the two newest sessions are read.
  const usesOne = sessions.length > 1 && sessions.slice(0, 2).flatMap(promptOf).length > 0;
  return usesOne ? sessions.flatMap(promptOf) : [];
}
