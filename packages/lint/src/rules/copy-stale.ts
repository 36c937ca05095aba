import { refreshHook } from '@memfleet/distill';
import { readText } from '@memfleet/files';
import { personaIn } from '@memfleet/instructions';
import { type AgentContext, type Fleet, hookSitesOf, ownStyleOf, withFiles } from '@memfleet/model';
import { Draft } from '@memfleet/plan';
import { hasSlimmed, planUpkeep } from '@memfleet/slim';
import type { Problem, Rule } from '../rule.ts';

const copyOf = (rule: string) =>
  `<!-- Copied from GUIDE.md for subagents. Edit that file, and run \`memfleet slim\`. -->\n\n${rule}\n`;

export const copyStale: Rule = {
  id: 'copy-stale',
  summary: 'A copy that memfleet keeps is behind its source.',
  explanation:
    'Subagents get the hard rules of a document that others read too as a copy, and `distill --via style` copies a persona. A hook that `slim` set up has a list of files. Once the source changes, the agent gets the old text. A warning, which `--fix` mends.',
  check: (contexts, fleet) => [...slimsCopies(contexts, fleet), ...contexts.flatMap(stylesCopy)],
  examples() {
    const files = {
      'CLAUDE.md': '`GUIDE.md` (read it when your task touches the guide)\n',
      'GUIDE.md': 'Never push to main.\n',
      '.claude/memfleet/slim.json': {
        version: 1,
        to: {},
        files: [
          {
            path: 'GUIDE.md',
            place: 'demand',
            home: 'CLAUDE.md',
            extract: '.claude/rules/guide.md',
            copied: [],
          },
        ],
      },
    };
    return {
      bad: { ...files, '.claude/rules/guide.md': copyOf('Never push on Fridays.') },
      good: { ...files, '.claude/rules/guide.md': copyOf('Never push to main.') },
    };
  },
};

function slimsCopies(contexts: AgentContext[], fleet: Fleet): Problem[] {
  if (!hasSlimmed(fleet)) return [];
  return planUpkeep(fleet)
    .changes.filter(({ path }) => /\.md$|context\.json$/.test(path))
    .map(({ path }) => ({
      agents: contexts.map(({ agent }) => agent),
      severity: 'warning',
      file: path,
      message: path.endsWith('.md')
        ? 'Subagents get this copy of hard rules, and the document that it was made from has changed.'
        : "This hook does not list all of today's instruction files, so some of their text does not arrive.",
      fix: 'Run `memfleet lint --fix`.',
      autofix: (draft) => draft.include(planUpkeep(withFiles(fleet, draft.files))),
    }));
}

function stylesCopy({ fleet, agent }: AgentContext): Problem[] {
  const { path } = ownStyleOf(fleet, agent);
  const copyIn = (files: Fleet['files']) => personaIn(readText(files, path) ?? '');
  if (copyIn(fleet.files) === undefined) return [];
  const refresh = (draft: Draft) => refreshHook(draft, fleet, hookSitesOf(fleet, agent).own.dir);
  const fresh = new Draft(fleet.files, fleet.root);
  refresh(fresh);
  if (copyIn(fresh.files) === copyIn(fleet.files)) return [];
  const message = 'The main thread gets this copy of its persona, and the persona has changed.';
  return [
    {
      agents: [agent],
      severity: 'warning',
      file: path,
      message,
      fix: 'Run `memfleet lint --fix`.',
      autofix: refresh,
    },
  ];
}
