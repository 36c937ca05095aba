import { importChain, showPath } from '@memfleet/model';
import { type ExampleFiles, forEachAgent, type Rule } from '../rule.ts';
import { isLoadedAnotherWay, locationOfImport, skippedImports } from '../shared/imports.ts';

const chain = (names: string[]): ExampleFiles => ({
  ...Object.fromEntries(names.map((name, index) => [name, `@${names[index + 1] ?? 'style.md'}\n`])),
  'style.md': 'Use tabs.\n',
});

export const importDepth: Rule = {
  id: 'import-depth',
  summary: 'An import is more than four hops from its CLAUDE.md or rule.',
  explanation: 'The client follows four imports in a row, and drops the fifth without a word. An error.',
  check: forEachAgent((context) =>
    skippedImports(context, 'too-deep')
      .filter((file) => !isLoadedAnotherWay(context, file))
      .map((file) => {
        const route = importChain(file)
          .toReversed()
          .map(({ path }) => showPath(context.fleet, path));
        return {
          ...locationOfImport(file),
          severity: 'error',
          message: `@${file.importedBy.at.path} loads nothing: it is the fifth hop, after ${route.join(' → ')}.`,
          fix: 'Import it from a file higher up in that chain.',
        };
      }),
  ),
  examples: () => ({
    bad: chain(['CLAUDE.md', 'a.md', 'b.md', 'c.md', 'd.md']),
    good: chain(['CLAUDE.md', 'a.md', 'b.md', 'c.md']),
  }),
};
