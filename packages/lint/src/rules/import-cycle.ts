import { importChain, showPath } from '@memfleet/model';
import { forEachAgent, type Rule } from '../rule.ts';
import { locationOfImport, skippedImports } from '../shared/imports.ts';

export const importCycle: Rule = {
  id: 'import-cycle',
  summary: 'A file imports itself, directly or through others.',
  explanation:
    'Each file still loads once, so nothing is lost. But whoever imports any of them pays for all. A warning.',
  check: forEachAgent((context) =>
    skippedImports(context, 'cycle').map((file) => {
      const chain = importChain(file).map(({ realPath }) => realPath);
      const ring = chain.slice(0, chain.indexOf(file.realPath) + 1).toReversed();
      const names = [...ring, file.realPath].map((path) => showPath(context.fleet, path));
      return {
        ...locationOfImport(file),
        severity: 'warning',
        message: `@${file.importedBy.at.path} closes a circle: ${names.join(' → ')}. The model gets each file once, and nothing from this import.`,
        fix: 'Remove the @, so that it is a plain mention.',
      };
    }),
  ),
  examples: () => ({
    bad: { 'CLAUDE.md': '@style.md\n', 'style.md': 'Use tabs. See @CLAUDE.md too.\n' },
    good: { 'CLAUDE.md': '@style.md\n', 'style.md': 'Use tabs. See CLAUDE.md too.\n' },
  }),
};
