import { dirname, join } from 'node:path';
import { isInside, memoizeWeakly, unique } from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import type { Fleet } from '@memfleet/model';
import { type ClientDescriptor, type ClientView, clientsInUse, trustedViewOf } from '@memfleet/model/clients';
import type { AgentProblem, Rule, Severity } from '../rule.ts';

const MOST_DIRS = 100;

/** The subfolders that have their own instructions for other clients. People start sessions there too. */
export const nestedDirsOf = memoizeWeakly((fleet: Fleet): string[] => {
  const listed = inertGit(fleet, fleet.root)(
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '*/AGENTS*.md',
    '*/GEMINI.md',
  );
  return unique(
    (listed ?? '')
      .split('\0')
      .filter(Boolean)
      .map((path) => dirname(join(fleet.root, path))),
  ).slice(0, MOST_DIRS);
});

/** A check that looks at each other client in use, from each folder that it may start in. */
export const forEachView =
  (check: (view: ClientView, fleet: Fleet, client: ClientDescriptor) => AgentProblem[]): Rule['check'] =>
  (contexts, fleet) =>
    clientsInUse(fleet).flatMap(({ client }) =>
      unique([...contexts.map(({ agent }) => agent.dir), ...nestedDirsOf(fleet)]).flatMap((dir) => {
        const above = contexts.map(({ agent }) => agent).filter((agent) => isInside(agent.dir, dir));
        const agents = above.some((agent) => agent.dir === dir)
          ? above.filter((agent) => agent.dir === dir)
          : above;
        return (agents.length > 0 ? check(trustedViewOf(fleet, client, dir), fleet, client) : []).map(
          (problem) => ({
            ...problem,
            subject: `${client.name} ${problem.subject ?? ''}`,
            agents,
          }),
        );
      }),
    );

/** An error only if the config lists the clients. Otherwise a client's files are just a hint that it is in use. */
export const severityOfLoss = ({ config }: Fleet): Severity => (config.clients ? 'error' : 'warning');
