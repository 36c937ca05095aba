import { type Agent, environmentOf, loadFleet } from '@memfleet/model';
import { clientOf } from '@memfleet/model/claude-code';
import { probeAgent } from '@memfleet/report/probe';
import { expect, it } from 'vitest';
import { variablesOf } from '../support/cli.ts';
import { CLIENT, CLIENT_VERSION } from '../support/programs.ts';
import { randomFleet } from './random-fleet.ts';

const count = Number(process.env.MEMFLEET_TEST_FLEETS ?? 25);
const firstSeed = Number(process.env.MEMFLEET_TEST_FIRST_SEED ?? 1);

it.concurrent.each(Array.from({ length: count }, (_, index) => firstSeed + index))(
  `Claude Code ${CLIENT_VERSION} and the model agree on fleet %i`,
  async (seed) => {
    const { sandbox, subagent: type } = randomFleet(seed, clientOf(CLIENT_VERSION).listsAsModelled);
    const environment = environmentOf(variablesOf(sandbox));
    const fleet = loadFleet({
      dir: sandbox.repo,
      environment,
      agents: ['probed'],
      clientVersion: CLIENT_VERSION,
    });
    const { main, subagent, unaccounted, noSubagentBecause } = await probeAgent(
      fleet,
      fleet.selected[0] as Agent,
      {
        claude: CLIENT,
        subagent: type,
      },
    );
    expect(noSubagentBecause).toBeUndefined();
    expect([...main, ...subagent].filter(({ status }) => status !== 'match')).toEqual([]);
    expect(unaccounted).toEqual([]);
  },
);
