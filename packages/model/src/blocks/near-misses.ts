import { join } from 'node:path';
import { isInside, readText, selfAndAncestors } from '@memfleet/base/files';
import { HOOK_CHANNELS } from '../channels/hooks.ts';
import type { AgentContext } from '../context/context.ts';
import { unreadSettingsOf } from '../context/settings.ts';
import { hookSitesOf } from '../context/sites.ts';
import { isGeneratedCommand, readManifest, resolvePrinted } from '../hook-script/index.ts';
import { declaredHooks, isContextHook } from '../hooks/declared.ts';
import type { Block, Channel } from './block.ts';

const EXACT_NAMES = ['CLAUDE.md', 'CLAUDE.local.md'];
const NEEDS_AN_IMPORT = /^(?:soul|identity|persona|user|memory)\.md$/i;

/** Files that do not load, although their name or location suggests that they would. */
export function nearMisses(context: AgentContext): Block[] {
  const { fleet, agent } = context;
  const dirs = selfAndAncestors(agent.dir).filter((dir) => isInside(fleet.root, dir));
  const miss = (channel: Channel, path: string, note: string): Block => ({
    channel,
    path,
    text: readText(fleet.files, path)?.trim(),
    loaded: '',
    note,
  });
  const accountedFor = reachedFiles(context);

  const byName = dirs.flatMap((dir) =>
    fleet.files.list(dir).flatMap(({ name }) => {
      const path = join(dir, name);
      const exact = EXACT_NAMES.find((known) => known !== name && known.toLowerCase() === name.toLowerCase());
      if (accountedFor.has(fleet.files.realPath(path)) || (exact && fleet.files.stat(join(dir, exact))))
        return [];
      if (exact) return [miss('claude-md', path, `the name must be ${exact}, in that case`)];
      return dir === agent.dir && NEEDS_AN_IMPORT.test(name)
        ? [miss('import', path, 'nothing imports it, and no hook is known to print it')]
        : [];
    }),
  );
  const otherAgents = fleet.agents.filter(({ dir }) => dir !== agent.dir && isInside(agent.dir, dir));
  const below = fleet.passedOver
    .filter(
      ({ dir }) =>
        dir !== agent.dir &&
        isInside(agent.dir, dir) &&
        !otherAgents.some((other) => isInside(other.dir, dir)),
    )
    .map(({ dir }) => join(dir, 'CLAUDE.md'))
    .filter((path) => fleet.files.stat(path) && !accountedFor.has(fleet.files.realPath(path)))
    .map((path) =>
      miss('claude-md', path, 'it is below the launch dir, so it waits until a file there is read'),
    );
  const waiting = context.enabledPlugins.flatMap(
    ({ manifestFile: path, name, waitsBecause: note }): Block[] =>
      note
        ? [{ channel: 'skill-listing', path, name: `the plugin ${name}`, text: undefined, loaded: '', note }]
        : [],
  );
  return [...byName, ...below, ...unreadSettings(context), ...waiting];
}

function reachedFiles({ fleet, agent, instructions, hooks }: AgentContext): Set<string> {
  const where = { launchDir: agent.dir, home: fleet.environment.home };
  const distilled = hookSitesOf(fleet, agent).all.flatMap(
    ({ dir }) => readManifest(fleet.files, dir)?.distill?.sources ?? [],
  );
  const paths = [
    ...instructions.map(({ path }) => path),
    ...hooks.flatMap(({ run }) => run?.printed ?? []),
    ...distilled.map((name) => resolvePrinted(name, where)),
  ];
  return new Set(paths.map((path) => fleet.files.realPath(path)));
}

function unreadSettings(context: AgentContext): Block[] {
  const invalid = context.settings.files.flatMap(({ path, problem }): Block[] =>
    problem
      ? [
          {
            channel: 'session-start-hook',
            path,
            text: undefined,
            loaded: '',
            note: `the client ignores the whole file, with any hooks in it: ${problem.message}`,
          },
        ]
      : [],
  );
  const unread = unreadSettingsOf(context).flatMap((file) => {
    const { path } = file;
    const hooks = declaredHooks(file).filter(isContextHook);
    // A generated hook is meant for the agent whose settings have it.
    const events = new Set(
      hooks.filter(({ command }) => !isGeneratedCommand(command)).map(({ event }) => event),
    );
    const note =
      'its hooks do not run: the client reads .claude/settings.json in the launch dir, and no other';
    return [...events].map(
      (event): Block => ({ channel: HOOK_CHANNELS[event], path, text: undefined, loaded: '', note }),
    );
  });
  return [...invalid, ...unread];
}
