import type { FileView } from '@memfleet/base/files';
import { isInside, readExactText, readText, withoutBom } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, parseSettings } from '@memfleet/model';
import type { AgentProblem, Rule } from '../rule.ts';
import { forEachAgent } from '../rule.ts';

const settings = (end: string) => ({
  '.claude/settings.json': `{\n  "autoMemoryDirectory": "~/notes"${end}\n}\n`,
  '~/notes/MEMORY.md': '- Use tabs.\n',
});

export const settingsInvalid: Rule = {
  id: 'settings-invalid',
  summary: 'The client would ignore a whole settings file, for its syntax or for a wrong type.',
  explanation:
    'Its hooks, memory dir and permissions then do nothing. An error. `--fix` removes trailing commas, if they are all that is wrong. A byte order mark is info, and `--fix` removes it: the command line reads such a file, but users report that the desktop app skips it.',
  check: forEachAgent(({ fleet, settings }) =>
    settings.files.flatMap(({ path, problem }) => {
      if (!problem) return bomProblem(fleet, path);
      const canMend =
        isInside(fleet.root, fleet.files.realPath(path)) && withoutTrailingCommas(fleet.files, path);
      const mend = (draft: Draft) => {
        const mended = withoutTrailingCommas(draft.files, path);
        if (mended) draft.write(path, mended);
      };
      return {
        severity: 'error',
        file: path,
        line: problem.line,
        message: `The client ignores this whole file, with its hooks and memory settings: ${problem.message}.`,
        fix: canMend ? 'Remove the comma.' : 'Correct it.',
        autofix: canMend ? mend : undefined,
      };
    }),
  ),
  examples: () => ({ bad: settings(','), good: settings('') }),
};

function bomProblem({ files, root }: Fleet, path: string): AgentProblem[] {
  if (files.read(path)?.[0] !== 0xef) return [];
  return [
    {
      severity: 'info',
      file: path,
      subject: 'BOM',
      message:
        'This file starts with a byte order mark. The command line reads it, but the desktop app is reported to skip the whole file.',
      fix: 'Save it as UTF-8 without a BOM.',
      autofix: isInside(root, files.realPath(path))
        ? (draft) => draft.write(path, withoutBom(readExactText(draft.files, path) ?? ''))
        : undefined,
    },
  ];
}

const MOST_COMMAS = 100;

function withoutTrailingCommas(files: FileView, path: string): string | undefined {
  let text = readText(files, path) ?? '';
  for (let removed = 0; removed <= MOST_COMMAS; removed++) {
    const { problem } = parseSettings(removed > 0 ? Buffer.from(text) : (files.read(path) as Uint8Array));
    if (problem?.trailingCommaAt === undefined) return problem || removed === 0 ? undefined : text;
    const at = problem.trailingCommaAt + text.length - withoutBom(text).length;
    text = text.slice(0, at) + text.slice(at + 1);
  }
  return undefined;
}
