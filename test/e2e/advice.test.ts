import { sumOf } from '@memfleet/base/files';
import type { Finding } from '@memfleet/lint';
import type { Sandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { BIN, json, run, succeed, variablesOf } from '../support/cli.ts';
import { HAS_SAMPLES, sampleFleet, sampleNames, withWholeTree } from '../support/samples.ts';

const commandsIn = ({ fix }: Finding) =>
  [...fix.matchAll(/`(memfleet [^`]+)`/g)].map(([, command]) => command as string);
const findingsIn = async (sample: Sandbox): Promise<Finding[]> => (await json(sample, ['lint'])).findings;

/** Of one rule, for the agents of one finding. Its file may change, as where another is now the largest. */
const weightOf = ({ rule, agents }: Finding, findings: Finding[]) =>
  sumOf(
    findings.filter((other) => other.rule === rule && other.agents.some((agent) => agents.includes(agent))),
    ({ size }) => size ?? 1,
  );

describe.skipIf(!HAS_SAMPLES)('a command that a finding names', () => {
  it.concurrent.each(sampleNames())(
    'removes or shrinks it in %s, and so does what lint says next',
    { timeout: 180_000 },
    async (name) => {
      const sample = withWholeTree(sampleFleet(name), name);
      const follow = async (findings: Finding[], rounds: number): Promise<void> => {
        for (const command of new Set(findings.flatMap(commandsIn))) {
          const pasted = await run('sh', ['-c', `memfleet() { node "$0" "$@"; }; ${command} --yes`, BIN], {
            cwd: sample.repo,
            variables: variablesOf(sample),
          });
          expect(pasted.stdout, `${command}\n${pasted.stderr}`).toContain('Done.');
          const after = await findingsIn(sample);
          for (const finding of findings.filter((one) => commandsIn(one).includes(command)))
            expect(weightOf(finding, after), `${command}: ${finding.message}`).toBeLessThan(
              weightOf(finding, findings),
            );
          if (rounds > 1) await follow(after, rounds - 1);
          await succeed(sample, ['undo', '--yes']);
        }
      };
      const findings = await findingsIn(sample);
      expect(findings.filter(({ fix }) => !fix)).toEqual([]);
      await follow(findings, 2);
    },
  );
});
