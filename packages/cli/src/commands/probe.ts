import { MemfleetError, plural, textsOf, unique } from '@memfleet/base/files';
import { assertSomethingToRead, type Fleet, showPath } from '@memfleet/model';
import { clientNamed, OTHER_CLIENTS, type OtherClient } from '@memfleet/model/clients';
import {
  type AgentProbe,
  type ClientProbe,
  type ClientProbeOptions,
  compareRecording,
  hooksAtRisk,
  type ProbeOptions,
  probeAgent,
  recordClient,
  serversAtRisk,
} from '@memfleet/report/probe';
import { clientProbeView, probeView } from '@memfleet/views/probe';
import { bold, dim, green, red, sections } from '@memfleet/views/text';
import type { CommonFlags } from '../flags.ts';
import { launchDirsOf } from '../launch-dirs.ts';
import { openFleet } from '../open-fleet.ts';
import { print, printAside, printJson } from '../terminal/output.ts';
import { progressBar } from '../terminal/progress.ts';
import { ask, canAsk, isYes } from '../terminal/prompt.ts';

export async function run(
  dir: string | undefined,
  flags: CommonFlags & ProbeOptions & { yes?: boolean; client?: string; program?: string },
): Promise<void> {
  const { fleet } = await openFleet(dir, flags);
  const named = flags.client === undefined ? undefined : clientNamed(flags.client);
  const other = OTHER_CLIENTS.find((client) => client === named);
  if (other) return probeOther(fleet, other, launchDirsOf(fleet, dir, flags), flags);
  if (flags.program)
    throw new MemfleetError('--program is for the other clients', {
      code: 'usage',
      nextStep: 'Add --client, or use --claude.',
    });
  assertSomethingToRead(fleet);
  if (!flags.yes) await askFirst(fleet, flags);

  const agents: AgentProbe[] = [];
  const onProgress = progressBar('Probing');
  try {
    for (const agent of fleet.selected) {
      onProgress(agents.length, fleet.selected.length);
      agents.push(await probeAgent(fleet, agent, flags));
    }
  } finally {
    onProgress(1, 1);
  }

  const clientVersion = agents[0]?.clientVersion;
  const matches = agents.every((agent) => agent.matches);
  if (!matches) process.exitCode = 1;
  if (flags.format === 'json')
    return printJson({ clientVersion, modelVersion: fleet.client.version, matches, agents });
  const advice =
    clientVersion === fleet.client.version
      ? ''
      : ` memfleet assumes ${fleet.client.version}: set "clientVersion" in the config.`;
  const verdict = matches
    ? green(`Claude Code ${clientVersion} sends what memfleet expects.`)
    : [red(`Claude Code ${clientVersion} and memfleet disagree.`), advice];
  print(sections([...agents.map((agent) => probeView(agent, (path) => showPath(fleet, path))), [verdict]]));
}

/** None of the user's hooks or servers can start, so there is nothing to ask. */
async function probeOther(
  fleet: Fleet,
  client: OtherClient,
  launchDirs: string[],
  flags: CommonFlags & ClientProbeOptions,
): Promise<void> {
  const launches: ClientProbe[] = [];
  for (const launchDir of launchDirs)
    launches.push(compareRecording(client, await recordClient(fleet, client, launchDir, flags)));
  const matches = launches.every((launch) => launch.matches);
  if (!matches) process.exitCode = 1;
  const modelVersion = client.recording.npm.version;
  if (flags.format === 'json') return printJson({ client: client.name, modelVersion, matches, launches });
  const verdict = matches
    ? green(`${client.label} sends what memfleet expects.`)
    : [red(`${client.label} and memfleet disagree.`), ` memfleet assumes ${modelVersion}.`];
  print(
    sections([
      ...launches.map((launch) => clientProbeView(launch, (path) => showPath(fleet, path))),
      [verdict],
    ]),
  );
}

async function askFirst(fleet: Fleet, { mcp }: ProbeOptions): Promise<void> {
  const hooks = fleet.selected.flatMap((agent) => hooksAtRisk(fleet, agent));
  const lines = unique(
    hooks.map(
      ({ event, command, args = [], file }) =>
        `  ${event}: ${[command, ...args].join(' ')}  (${showPath(fleet, file.path)})`,
    ),
  );
  const servers = unique(
    (mcp ? fleet.selected : [])
      .flatMap((agent) => serversAtRisk(fleet, agent))
      .map(
        ({ name, config, path }) =>
          `  ${name}: ${textsOf([config.command, config.args].flat()).join(' ')}  (${showPath(fleet, path)})`,
      ),
  );
  printAside([
    bold(
      `The probe starts your own client for ${plural(fleet.selected.length, 'agent')}, against a recorder on this machine.`,
    ),
    lines.length > 0
      ? 'It spends no tokens, but these hooks of yours may really run:'
      : 'It spends no tokens, and your settings have no hook that it would run.',
    ...lines,
    dim(
      'So may the hooks in the definition of the subagent that it starts, and commands in the skills that this preloads.',
    ),
    ...(servers.length > 0
      ? ['It also starts these MCP servers, which may use the network:', ...servers]
      : []),
  ]);
  if (canAsk() && isYes(await ask('\nStart it? (y/N)'))) return;
  throw new MemfleetError('the probe was not started', {
    code: 'declined',
    nextStep: 'Answer y on a terminal, or add --yes.',
  });
}
