import { basename, dirname, join } from 'node:path';
import { isFile, isInside, listOf, pathIn, readText, unique, uniqueBy } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import { contextOf } from '../context/context.ts';
import { discoversAgents } from './agents.ts';
import { NO_SIGN } from './candidates.ts';
import { AGENT_NAME } from './config-schema.ts';
import type { AgentConfig, Config } from './config-types.ts';
import {
  ADDRESSES_AN_AGENT,
  type LaunchScript,
  launchScriptsOf,
  personasIn,
  rolesIn,
  type Sign,
} from './launchers.ts';
import { showPath } from './load.ts';
import type { Fleet } from './types.ts';

/** Agents that a script or the SDK seems to start, and that nothing in the files tells apart. */
export interface AgentSigns {
  /** The files that suggest them. */
  files: string[];
  why: string;
  /** The config's `agents` and `discover`, with these agents added. */
  config: Pick<Config, 'agents' | 'discover'>;
}

const ROLE_FOLDERS = ['instructions', 'roles', 'personas', 'prompts'];
const OPENING_CHARS = 300;
const PROMPT_FLAG =
  /--(append-)?system-prompt(?:-file[= ]+|[= ]+"\$\((?:cat |< ?))["']?(?:\$\{?\w+\}?\/)?([\w./-]+)/g;

export function signsOfAgents(fleet: Fleet): AgentSigns | undefined {
  const { agents, config } = fleet;
  if (config.discover === false) return undefined;
  const described = agents.flatMap(({ launch }) => [
    launch?.systemPromptFile,
    launch?.appendSystemPromptFile,
  ]);
  const names = new Set(agents.map(({ name }) => name.toLowerCase()));
  const isNew = ({ file, entry: { name = '' } }: Sign) =>
    !described.includes(file) && AGENT_NAME.test(name) && !names.has(name.toLowerCase());
  const launchScripts = launchScriptsOf(fleet);
  const started = [passedByScripts, personasIn, rolesIn].flatMap((find) => find(fleet, launchScripts));
  const signs = uniqueBy(
    [...started, ...roleFiles(fleet), ...personaDirs(fleet)].filter(isNew),
    ({ entry }) => entry.name?.toLowerCase(),
  );
  if (signs.length === 0) return undefined;
  const files = unique(signs.map(({ file }) => file));
  const arePrompts = signs.every(
    ({ entry }) => !(entry.agent ?? entry.systemPrompt ?? entry.appendSystemPrompt),
  );
  const shown = listOf(
    files.map((file) => showPath(fleet, file)),
    4,
  );
  return {
    files,
    why: !arePrompts
      ? `${listOf(signs.map(({ entry }) => entry.name ?? ''))} ${signs.length > 1 ? 'seem to be agents that start' : 'seems to be an agent that starts'} here and so ${signs.length > 1 ? 'use' : 'uses'} the root's memory store, going by ${shown}`
      : `${shown} ${files.length > 1 ? 'look like the prompts of agents' : 'looks like the prompt of an agent'} that a script or the SDK starts`,
    config: {
      agents: [...(config.agents ?? []), ...signs.map(({ entry }) => entry)],
      discover: discoversAgents(fleet),
    },
  };
}

function addressesAnAgent({ files }: Fleet, file: string): boolean {
  const text = readText(files, file) ?? '';
  const start = bodyStart(text);
  return (
    /^role:/m.test(text.slice(0, start)) || ADDRESSES_AN_AGENT.test(text.slice(start, start + OPENING_CHARS))
  );
}

const promptSign = (fleet: Fleet, file: string, key: keyof AgentConfig = 'appendSystemPromptFile'): Sign => ({
  file,
  entry: { name: basename(file).replace(/\.\w+$/, ''), [key]: showPath(fleet, file) },
});

const filesIn = ({ files, root }: Fleet, folder: string, ending: string) =>
  files
    .list(join(root, folder))
    .flatMap(({ name, kind }) => (kind === 'file' && name.endsWith(ending) ? join(root, folder, name) : []));

const passedByScripts = (fleet: Fleet, launchScripts: LaunchScript[]): Sign[] =>
  launchScripts.flatMap(({ file: script, text }) =>
    [...text.matchAll(PROMPT_FLAG)].flatMap(([, appends, path = '']) => {
      const file = [fleet.root, dirname(script)]
        .map((dir) => join(dir, path))
        .find((candidate) => isInside(fleet.root, candidate) && isFile(fleet.files, candidate));
      return file ? promptSign(fleet, file, appends ? undefined : 'systemPromptFile') : [];
    }),
  );

/** Several role prompts in one folder, which the root's instructions mention but do not import. */
function roleFiles(fleet: Fleet): Sign[] {
  return ROLE_FOLDERS.flatMap((folder) => {
    const found = filesIn(fleet, folder, '.md');
    const [root] = fleet.agents;
    if (found.length < 2 || !root) return [];
    const { loadedInstructions } = contextOf(fleet, root);
    if (!loadedInstructions.some(({ document }) => document?.visible.includes(`${folder}/`))) return [];
    const roles = found.filter(
      (file) => !loadedInstructions.some(({ path }) => path === file) && addressesAnAgent(fleet, file),
    );
    return roles.length < 2 ? [] : roles.map((file) => promptSign(fleet, file));
  });
}

/** Several folders side by side, each with a CLAUDE.md that is a persona. */
function personaDirs(fleet: Fleet): Sign[] {
  const dirs = fleet.passedOver
    .filter(({ dir, reason }) => reason === NO_SIGN && addressesAnAgent(fleet, pathIn(dir, 'CLAUDE.md')))
    .map(({ dir }) => dir);
  return dirs
    .filter((dir) => dirs.some((other) => other !== dir && dirname(other) === dirname(dir)))
    .map((dir) => ({
      file: pathIn(dir, 'CLAUDE.md'),
      entry: { name: basename(dir), dir: showPath(fleet, dir) },
    }));
}
