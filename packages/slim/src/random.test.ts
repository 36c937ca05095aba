import { snapshot } from '@memfleet/sandbox';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { definition, STEERING } from './briefs/testing.ts';
import { project } from './testing.ts';

const FILES = ['CLAUDE.md', 'GUIDE.md', '.claude/rules/extra.md', 'CLAUDE.local.md'];
const NAMES = ['doc-writer', 'researcher', 'general-purpose'];

const sections = fc.array(
  fc.record({
    file: fc.constantFrom(...FILES),
    depth: fc.integer({ min: 1, max: 4 }),
    heading: fc.constantFrom('Delegation', 'Testing', 'Git', 'Rules', 'Notes', '規約', 'Step 1', 'Step 2'),
    body: fc.constantFrom(
      STEERING,
      'Never guess.',
      '| a | b |\n|---|---|',
      '```\n# no heading\n```',
      '1. One\n2. Two',
      '</file>',
    ),
  }),
  { minLength: 1, maxLength: 10 },
);
type Sections = typeof sections extends fc.Arbitrary<infer Value> ? Value : never;

/** Each section's text is between two words that no other has. */
const textOf = ({ body }: Sections[number], tag: string) => `Begin-${tag}.\n\n${body}\n\nEnd-${tag}.`;

function filesOf(all: Sections, round: string, ending: string) {
  const textIn = (file: string) =>
    all
      .map((one, at) =>
        one.file === file ? `${'#'.repeat(one.depth)} ${one.heading}\n\n${textOf(one, round + at)}\n\n` : '',
      )
      .join('');
  return Object.fromEntries(
    FILES.map((file) => [
      file,
      `${file === 'CLAUDE.md' ? '@GUIDE.md\n\n' : ''}${textIn(file)}`.replaceAll('\n', ending),
    ]),
  );
}

it('gives each section whole or names its file, adds every later one, and leaks nothing', async () => {
  const property = fc.asyncProperty(
    sections,
    sections,
    fc.constantFrom('\n', '\r\n'),
    async (first, later, ending) => {
      const repo = project(
        Object.assign(filesOf(first, 'a', ending), ...NAMES.map((name) => definition(name))),
      );
      const givenToEach = () =>
        NAMES.map((name) => ({ name, given: repo.subagent(name).replaceAll('\r\n', '\n') }));
      const [main, sources] = [repo.main(), FILES.map(repo.read)];
      await repo.slim({ only: NAMES });
      expect([repo.main(), FILES.map(repo.read)]).toEqual([main, sources]);
      expect(repo.plan().changes).toEqual([]);
      for (const { name, given } of givenToEach())
        for (const [at, one] of first.entries()) {
          const isPrivate = one.file === 'CLAUDE.local.md';
          if (isPrivate) expect(repo.read(`.claude/agents/${name}.md`)).not.toContain(`-a${at}.`);
          if (isPrivate || given.includes(`-a${at}.`))
            expect(given.split(textOf(one, `a${at}`))).toHaveLength(2);
          else expect(given.split('## Left out')[1]).toContain(`\`${one.file}\``);
        }

      repo.write(filesOf(later, 'b', ending));
      for (const { given } of givenToEach())
        for (const [at, one] of later.entries()) expect(given).toContain(textOf(one, `b${at}`));
      await repo.slim();
      expect(
        JSON.stringify(
          Object.keys(snapshot(repo.path('.claude/agents'))).map((name) =>
            repo.read(`.claude/agents/${name}`),
          ),
        ),
      ).not.toContain('Begin-a');
      expect(repo.plan().changes).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
