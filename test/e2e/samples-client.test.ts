import { existsSync, readFileSync } from 'node:fs';
import { sumOf } from '@memfleet/base/files';
import { type Agent, environmentOf, launchArguments, loadFleet } from '@memfleet/model';
import type { AgentReport, Report } from '@memfleet/report';
import { type ApiRequest, probeAgent } from '@memfleet/report/probe';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { json, variablesOf } from '../support/cli.ts';
import { requestsOf } from '../support/client.ts';
import { CLIENT } from '../support/programs.ts';
import { HAS_SAMPLES, sampleFleet, sampleNames } from '../support/samples.ts';

/** The samples' own hooks are never run. Only the settings that decide what loads stay. */
function withoutPrograms(sample: Sandbox, { dir }: AgentReport): void {
  for (const path of [`${dir}/.claude/settings.json`, `${dir}/.claude/settings.local.json`].filter(
    existsSync,
  )) {
    const { agent, model, outputStyle } = JSON.parse(readFileSync(path, 'utf8').trim() || '{}');
    sample.write({
      [path.slice(sample.repo.length + 1)]: { agent, model, outputStyle, disableAllHooks: true },
    });
  }
}

const sizeOf = (request: ApiRequest | undefined) => sumOf(request?.texts ?? [], ({ length }) => length);

/** The client's requests, and the report's figures for them, with the wrapping and the client's own entries. */
async function measure(sandbox: Sandbox, agent: Agent) {
  const [{ totals, apart }] = ((await json(sandbox, ['report', '--agent', agent.name])) as Report).agents as [
    AgentReport,
  ];
  const { main, subagent } = await requestsOf(sandbox, {
    dir: `.${agent.dir.slice(sandbox.repo.length)}`,
    args: launchArguments(agent),
  });
  const told = (key: 'session' | 'spawn') => totals[key].chars + apart[key].wrapping + apart[key].builtIn;
  return { sent: [sizeOf(main), sizeOf(subagent)], told: [told('session'), told('spawn')] };
}

const fleetAt = (sandbox: Sandbox) =>
  loadFleet({ dir: sandbox.repo, environment: environmentOf(variablesOf(sandbox)) });

/** The same start with next to no text, so that the client's own prompt is the same. */
async function emptyLike(name: string, sample: Sandbox, agent: Agent) {
  const dir = `.${agent.dir.slice(sample.repo.length)}`;
  const path = `${agent.dir}/.claude/settings.json`;
  const settings = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  const empty = createSandbox(
    {
      [`${dir}/.claude/settings.json`]: settings,
      '.memfleetrc.json': { agents: [{ name: 'empty', dir }] },
      ...(settings.agent && {
        '.claude/agents/a.md': `---\nname: ${settings.agent}\ndescription: x\n---\nx`,
      }),
    },
    { repoName: name },
  );
  return measure(empty, fleetAt(empty).agents.at(-1) as Agent);
}

describe.skipIf(!HAS_SAMPLES)('with the real client', () => {
  it.concurrent.each(sampleNames())(
    'the report of %s is within 3%, and a probe agrees',
    { timeout: 240_000 },
    async (name) => {
      const sample = sampleFleet(name);
      const { signs }: Report = await json(sample, ['report']);
      expect(signs !== undefined).toBe(['multi-agent-shogun', 'nanoclaw'].includes(name));
      if (signs) sample.write({ '.memfleetrc.json': signs.config });
      const { agents, signs: left }: Report = await json(sample, ['report']);
      expect(left).toBeUndefined();
      for (const agent of agents) withoutPrograms(sample, agent);

      const fleet = fleetAt(sample);
      // The root, and the last of the others.
      for (const agent of new Set([fleet.agents[0], fleet.agents.at(-1)] as Agent[])) {
        const { main, subagent, unaccounted } = await probeAgent(fleet, agent, { claude: CLIENT });
        expect([
          ...[...main, ...subagent].filter(({ status }) => status === 'mismatch'),
          ...unaccounted,
        ]).toEqual([]);
        const [full, empty] = [await measure(sample, agent), await emptyLike(name, sample, agent)];
        for (const thread of [0, 1]) {
          const added = (key: 'sent' | 'told') => (full[key][thread] ?? 0) - (empty[key][thread] ?? 0);
          expect(
            Math.abs(added('told') - added('sent')),
            `${agent.name}, thread ${thread}`,
          ).toBeLessThanOrEqual(0.03 * Math.abs(added('sent')));
        }
      }
    },
  );
});
