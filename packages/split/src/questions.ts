import { resolve } from 'node:path';
import { expandHome, isInside, listOf, MemfleetError, truePath } from '@memfleet/base/files';
import type { Agent, Fleet, OtherProject } from '@memfleet/model';
import { quote } from 'shell-quote';
import type { SplitOptions } from './options.ts';
import { agentsNamed } from './owners/assignments.ts';

/** The user's answers for stores whose agent the records do not show. */
export interface Answers {
  keeps: Agent[];
  leaves: Agent[];
  /** The agents whose settings are to name their store, where that is a default store with this checkout's path in it. */
  relocates: Agent[];
  /** Maps a store to the agent that it was made for, or to undefined if that is none of today's agents. */
  formerStores: Map<string, Agent | undefined>;
}

export function answersIn(
  fleet: Fleet,
  { keepStore = [], newStore = [], formerStore = {}, mainOnly }: SplitOptions,
): Answers {
  const formerStores = new Map(
    Object.entries(formerStore).map(([dir, name]) => [
      truePath(fleet.files, resolve(fleet.root, expandHome(dir, fleet.environment.home))),
      name === 'none' ? undefined : agentsNamed(fleet, name, '--former-store')[0],
    ]),
  );
  const keeps = agentsNamed(fleet, keepStore, '--keep-store');
  const leaves = agentsNamed(fleet, newStore, '--new-store');
  const both = keeps.filter((agent) => leaves.includes(agent));
  const relocates = fleet.selected.filter(
    ({ configDir }) =>
      mainOnly && !isInside(fleet.root, fleet.environment.configDir) && isInside(fleet.root, configDir),
  );
  if (both.length === 0) return { keeps, leaves, relocates, formerStores };
  throw new MemfleetError(`--keep-store and --new-store both name ${namesOf(both)}`, {
    code: 'usage',
    nextStep: 'Give each agent to one of them.',
  });
}

export const namesOf = (agents: Agent[]): string => listOf(agents.map(({ name }) => name));

export const flagFor = (flag: 'keep' | 'new', agents: Agent[]): string =>
  `--${flag}-store ${agents.map(({ name }) => quote([name])).join(',')}`;

export const question = (store: string, cause: string, nextStep: string): MemfleetError =>
  new MemfleetError(cause, { code: 'needs-answer', file: store, nextStep });

export const isItOurs = (store: string, { name }: OtherProject, agents: Agent[]): MemfleetError =>
  question(
    store,
    `${name} has used this store, and the records do not show that it belongs to this project`,
    `If it does, add ${flagFor('keep', agents)}. If not, add ${flagFor('new', agents)}.`,
  );

export function whoseWasIt(store: string, agents: Agent[]): MemfleetError {
  const flag = (name: string) => `--former-store ${quote([store])}=${quote([name])}`;
  return question(
    store,
    `no agent names this store now, and the records do not show whether it was made for ${listOf(agents.map(({ name }) => name)).replace(' and ', ' or ')}`,
    `If so, add ${agents.map(({ name }) => flag(name)).join(' or ')}, and that agent gets its memories. If not, add ${flag('none')}.`,
  );
}
