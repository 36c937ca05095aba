import { basename, dirname, join, relative, sep } from 'node:path';
import { groupBy, isInside, memoize, memoizeWeakly, selfAndAncestors, unique } from '@memfleet/base/files';
import { checkoutsOf } from '@memfleet/base/git';
import { projectKey } from '../claude-code/index.ts';
import { scanRecords } from './records.ts';
import type { Launcher, Roster } from './roster.ts';
import {
  firstTimestampOf,
  type Launch,
  launchOf,
  systemPromptOf,
  type Transcript,
  transcriptsBelow,
} from './sessions.ts';
import { respelled } from './spelling.ts';

export interface Session<Agent> extends Transcript {
  agent: Agent;
}

interface Found<Agent> {
  agent: Agent;
  via: 'transcript' | 'history';
  endedAt?: number;
  /** It started in a directory that the agent had before a rename. */
  isBeforeRename?: boolean;
}

/** Says which agent each past session belonged to. */
export class Sessions<Agent extends Launcher> {
  readonly #fleet: Roster<Agent>;
  /** Where this repo is or was checked out, the innermost first. */
  readonly #checkouts: string[];
  readonly #agentsByDir: Map<string, Agent[]>;
  readonly #transcripts = new Map<string, Transcript & { configDir: string }>();
  readonly #dirsByKey: Map<string, string[]>;
  readonly #namesakes: readonly string[];

  /**
   * `formerDirs` are where agents started before they were renamed. `namesakes` are directories in other checkouts that
   * have the path of an agent here, and are another agent.
   */
  constructor(
    fleet: Roster<Agent>,
    formerRoots: readonly string[] = [],
    formerDirs: ReadonlyMap<string, Agent> = new Map(),
    namesakes: readonly string[] = [],
  ) {
    const { files, agents, root } = fleet;
    this.#fleet = fleet;
    this.#namesakes = namesakes;
    this.#checkouts = [...checkoutsOf(files, root), ...formerRoots].sort((a, b) => b.length - a.length);
    this.#agentsByDir = groupBy(agents, ({ dir }) => dir);
    for (const [dir, agent] of formerDirs)
      if (!this.#agentsByDir.has(dir)) this.#agentsByDir.set(dir, [agent]);
    const dirs = this.#checkouts.flatMap((checkout) =>
      agents.map(({ dir }) => join(checkout, relative(root, dir))),
    );
    this.#dirsByKey = groupBy(unique(dirs), projectKey);

    for (const transcript of transcriptsBelow(fleet, this.#checkouts))
      this.#transcripts.set(transcript.sessionId, transcript);
  }

  /** Every session of the fleet whose transcript still exists. */
  all(): Session<Agent>[] {
    return [...this.#transcripts.values()].flatMap((transcript) => {
      const agent = this.find(transcript.sessionId)?.agent;
      return agent ? [{ ...transcript, agent }] : [];
    });
  }

  /**
   * Sessions started in this repo whose agent is gone, or cannot be told from another. In place of an agent, each has
   * its launch dir, as a path in this checkout.
   */
  unattributed(): Session<string>[] {
    return [...this.#transcripts.values()].flatMap((transcript) => {
      if (this.find(transcript.sessionId)) return [];
      const dir = this.#inThisCheckout(launchOf(this.#fleet.files, transcript.file).dir);
      return dir ? [{ ...transcript, agent: dir }] : [];
    });
  }

  /** When a session began. Undefined if its transcript is gone. */
  readonly startOf = memoize((sessionId: string): number | undefined => {
    const { file } = this.#transcripts.get(sessionId) ?? {};
    return file ? firstTimestampOf(this.#fleet.files, file) : undefined;
  });

  #inThisCheckout(dir: string | undefined): string | undefined {
    const checkout =
      dir && this.#checkouts.find((candidate) => isInside(candidate, respelled(dir, candidate)));
    if (!dir || !checkout) return undefined;
    const below = relative(checkout, dir).split(sep);
    return join(
      this.#fleet.root,
      ...(below[0] === '.claude' && below[1] === 'worktrees' ? below.slice(3) : below),
    );
  }

  readonly find = memoize((sessionId: string): Found<Agent> | undefined => {
    const transcript = this.#transcripts.get(sessionId);
    if (transcript) {
      const launch = launchOf(this.#fleet.files, transcript.file);
      const byKey = this.#dirsByKey.get(transcript.key) ?? [];
      // Several paths can share a project key, and the recorded `cwd` may be a directory that the agent moved to
      // later. So both are used.
      const dir =
        byKey.length === 1 && projectKey(launch.dir ?? '') !== transcript.key ? byKey[0] : launch.dir;
      const endedAt = this.#fleet.files.stat(transcript.file)?.mtimeMs;
      const agent = this.#agentOf({ ...launch, dir }, transcript.configDir, transcript.file);
      const isBeforeRename = agent && !isInside(agent.dir, this.#inThisCheckout(dir) ?? agent.dir);
      return agent && { agent, via: 'transcript', endedAt, isBeforeRename };
    }
    const { dir, configDir = '' } = promptHistory(this.#fleet).get(sessionId) ?? {};
    const agent = this.#agentOf({ dir, role: undefined }, configDir);
    // The history does not record `--agent`, so it cannot tell apart agents that share a launch dir.
    const isAlone =
      agent &&
      this.#agentsByDir.get(agent.dir)?.filter((other) => other.configDir === configDir).length === 1;
    return isAlone ? { agent, via: 'history' } : undefined;
  });

  /** Agents that start alike can still differ in what their script puts in the system prompt. */
  #byPrompt(twins: Agent[], file: string | undefined): Agent | undefined {
    if (!file || !twins.some(({ promptStart }) => promptStart)) return undefined;
    const prompt = systemPromptOf(this.#fleet.files, file);
    const found = twins.filter(({ promptStart }) => promptStart && prompt.includes(promptStart));
    return found.length === 1 ? found[0] : undefined;
  }

  #agentOf({ dir, role }: Launch, configDir: string, file?: string): Agent | undefined {
    if (dir && this.#namesakes.some((namesake) => isInside(namesake, dir))) return undefined;
    const start = this.#inThisCheckout(dir);
    for (const candidate of start ? selfAndAncestors(start) : []) {
      const here = this.#agentsByDir.get(candidate)?.filter((agent) => agent.configDir === configDir) ?? [];
      const [only, ...twins] = here.filter((agent) => !agent.role);
      if (here.length > 0)
        return (
          here.find((agent) => role && agent.role === role) ??
          (twins.length === 0 ? only : this.#byPrompt(here, file))
        );
      // This was the directory of an agent that has been renamed or removed, so the session is not the root's.
      if (basename(dirname(candidate)) === 'agents') return undefined;
    }
    return undefined;
  }
}

/** Where each session was started, from `history.jsonl`, which the client keeps longer than transcripts. */
export const promptHistory = memoizeWeakly(({ files, agents }: Roster) => {
  const launches = new Map<string, { dir: string; configDir: string }>();
  for (const configDir of unique(agents.map((agent) => agent.configDir))) {
    for (const { sessionId, project } of scanRecords(files, join(configDir, 'history.jsonl'), {
      containing: ['"sessionId"'],
    })) {
      if (typeof sessionId === 'string' && typeof project === 'string')
        launches.set(sessionId, { dir: project, configDir });
    }
  }
  return launches;
});
