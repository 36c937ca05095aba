import { OTHER_CLIENTS, viewOf } from '@memfleet/model/clients';
import { casesOf, type Layout, MARK, marksOf, setUp } from '@memfleet/model/clients/testing';
import { compareRecording, recordClient } from '@memfleet/report/probe';
import { seededRandom } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { otherClientVariables, programOf } from '../../support/other-clients.ts';
import { randomTree } from './random-tree.ts';

/** Set by `npm run conformance`. Without it, each client gets its first case and one tree. */
const trees = process.env.MEMFLEET_TEST_TREES;
const firstSeed = Number(process.env.MEMFLEET_TEST_FIRST_SEED ?? 1);
const seeds = Array.from({ length: Number(trees ?? 1) }, (_, index) => firstSeed + index);
const SHARE_WITH_SUBAGENT = 1 / 3;

for (const client of OTHER_CLIENTS) {
  const cases = await casesOf(client.name);
  const program = programOf(client);

  async function expectAgreement(layout: Layout, choose: (names: string[]) => string | false) {
    const { fleet, dir } = setUp(layout, otherClientVariables());
    const view = viewOf(fleet, client, dir);
    const subagent = choose(view.subagents.map(({ name }) => name));
    const recording = await recordClient(fleet, client, dir, { program, subagent, timeout: 120 });
    const unordered = marksOf({ ...view, loaded: view.loaded.filter((file) => file.unordered) });
    const expectMarks = (request: string, due: string[]) => {
      const sent = request.match(MARK) ?? [];
      const tops = (marks: string[]) =>
        marks.filter((mark) => mark.endsWith('-top') && !unordered.includes(mark));
      expect(sent.toSorted(), fleet.root).toEqual(due.toSorted());
      expect(tops(sent), fleet.root).toEqual(tops(due));
    };
    expectMarks(recording.main, marksOf(view));
    const inherits = view.subagents.find(({ name }) => name === subagent)?.inheritsInstructions;
    if (subagent) expectMarks(recording.subagent?.request ?? 'MK-missing', inherits ? marksOf(view) : []);
    // The probe compares with the model of its copy, which must be the model of the files.
    expect(recording.view.skills).toEqual(view.skills);
    const probe = compareRecording(client, recording);
    expect(
      [...probe.main, ...probe.subagent].filter(({ status }) => status !== 'match'),
      fleet.root,
    ).toEqual([]);
  }

  describe.skipIf(!program)(`${client.name} ${client.recording.npm.version}`, () => {
    const runs = cases.fixed.flatMap((one) =>
      (one.subagents ? Object.keys(one.subagents) : [false as const]).map((subagent) => ({
        ...one,
        subagent,
      })),
    );
    it.concurrent.each(trees ? runs : runs.slice(0, 1))('$name (subagent: $subagent)', (run) =>
      expectAgreement(run, () => run.subagent),
    );

    it.concurrent.each(seeds)('agrees with the model on tree %i', (seed) => {
      const random = seededRandom(seed);
      return expectAgreement(
        randomTree(random, cases),
        (names) => random.chance(SHARE_WITH_SUBAGENT) && random.pick(names),
      );
    });
  });
}
