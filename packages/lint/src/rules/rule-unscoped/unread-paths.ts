import { formatNumber, lineAt } from '@memfleet/base/files';
import { fieldsAsRead } from '@memfleet/base/markdown';
import type { AgentContext } from '@memfleet/model';
import type { AgentProblem } from '../../rule.ts';
import { scopeFieldIn } from '../../shared/scope-field.ts';

const GLOB = /"([^"\n]*)"|'([^'\n]*)'|(?:\{[^{}\s]*\}|\[[^[\]\s,"']+\](?=\/)|[^\s,"'[\]])+/g;

/** Rules that name their files with `paths:`, and always load because the client cannot read it. */
export const unreadPaths = ({ loadedInstructions }: AgentContext): AgentProblem[] =>
  loadedInstructions.flatMap(({ kind, realPath, document }) => {
    if (kind !== 'rule' || !document) return [];
    const { text, visible } = document;
    const match = scopeFieldIn(text);
    if (!match) return [];
    const read = [fieldsAsRead(text)?.paths].flat();
    const items = (match[1] as string).replace(/(?:^|\s)#.*|^[ \t]*(?:-|\* )/gm, ' ');
    const globs = [...items.matchAll(GLOB)].map(([bare, double, single]) => double ?? single ?? bare);
    const isMeantForAll = globs.every((glob) => /^(?:\*\*|null|~)?$/.test(glob));
    if (isMeantForAll || read.some((glob) => typeof glob === 'string')) return [];
    return {
      severity: 'warning',
      file: realPath,
      line: lineAt(text, match.index),
      message: `This rule always loads, for the main thread and each subagent, ${formatNumber(visible.length)} chars each time: its frontmatter is not YAML from which the client can read "paths".`,
      fix: `Quote any other value that has punctuation, and write the globs as: paths: ${JSON.stringify(globs)}`,
    };
  });
