import { resolve } from 'node:path';
import { abbreviateHome, diskView, expandHome, isDir, listOf, MemfleetError } from '@memfleet/base/files';
import { type Fleet, hasFleet, showPath } from '@memfleet/model';
import { homeOfDemo } from '@memfleet/sandbox/demo';
import { type Line, yellow } from '@memfleet/views/text';
import { type Choices, withoutUnsetChoices } from '../choices.ts';
import type { Stages } from './stages.ts';

export interface RosterAgent {
  name: string;
  formerName: string;
  dir: string;
  reason: string;
  /** The choice that made it an agent, if one did. */
  addedAs: string | undefined;
  mayBeConfigDir: boolean;
}

export interface RosterState {
  root: string;
  isDemo: boolean;
  hasFleet: boolean;
  agents: RosterAgent[];
  passedOver: { dir: string; reason: string }[];
}

export function rosterOf(stages: Stages, choices: Choices): RosterState {
  const { found } = stages;
  // A layout is assumed here, so that the list can be shown before the user has answered that question.
  const { fleet, formerNames } = stages.roster({ layout: 'launch-dir', ...withoutUnsetChoices(choices) });
  const agents = fleet.agents.map(({ name, dir }): RosterAgent => {
    const formerName = formerNames.get(name) ?? name;
    const known = found.agents.find((agent) => agent.name === formerName);
    return {
      name,
      formerName,
      dir: showPath(fleet, known?.dir ?? dir),
      reason: known?.reason ?? 'you added it',
      addedAs: known
        ? undefined
        : choices.addAgent?.find((added) => fleet.files.realPath(resolve(fleet.root, added)) === dir),
      mayBeConfigDir: known?.mayBeConfigDir ?? false,
    };
  });
  const passedOver = found.passedOver
    .map(({ dir, reason }) => ({ dir: showPath(fleet, dir), reason }))
    .filter(({ dir }) => !agents.some((agent) => agent.dir === dir));
  return {
    root: abbreviateHome(fleet.root, fleet.environment.home),
    isDemo: homeOfDemo(fleet.root) === fleet.environment.home,
    hasFleet: hasFleet(fleet),
    agents,
    passedOver,
  };
}

export function leftAloneView({ agents, selected }: Fleet): Line[] {
  const names = agents.filter((agent) => !selected.includes(agent)).map(({ name }) => name);
  return names.length > 0 ? [yellow(`Left alone, and not shown here: ${listOf(names, 5)}.`)] : [];
}

export function openClawDir(given: string, root: string, home: string): string {
  const dir = resolve(root, expandHome(given, home));
  if (!isDir(diskView(), dir))
    throw new MemfleetError('there is no such directory', { code: 'not-found', file: dir });
  return dir;
}
