import type { ConfigProblem, OtherClient } from '@memfleet/model/clients';
import { type ClientCheck, compareThread } from './compare.ts';
import type { ClientRecording } from './record.ts';

export interface ClientProbe {
  launchDir: string;
  matches: boolean;
  main: ClientCheck[];
  subagentName: string | undefined;
  subagent: ClientCheck[];
  /** Configs that cannot be read. The copy lacks them. */
  problems: ConfigProblem[];
}

export function compareRecording(client: OtherClient, recording: ClientRecording): ClientProbe {
  const { view, subagent: spawned } = recording;
  const main = compareThread(client, recording, recording.main, {
    inheritsInstructions: true,
    inheritsSkills: true,
  });
  const inherits = view.subagents.find(({ name }) => name === spawned?.name);
  const subagent = spawned && inherits ? compareThread(client, recording, spawned.request, inherits) : [];
  return {
    launchDir: view.launchDir,
    matches: [...main, ...subagent].every(({ status }) => status === 'match'),
    main,
    subagentName: spawned?.name,
    subagent,
    problems: view.problems,
  };
}
