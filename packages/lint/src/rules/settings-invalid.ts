import type { FileView } from '@memfleet/files';
import { isInside, readText, withoutBom } from '@memfleet/files';
import { parseSettings } from '@memfleet/model';
import type { Rule } from '../rule.ts';
import { forEachAgent } from '../rule.ts';

const settings = (end: string) => ({
  '.claude/settings.json': `{\n  "autoMemoryDirectory": "~/notes"${end}\n}\n`,
  '~/notes/MEMORY.md': '- Use tabs.\n',
});

export const settingsInvalid: Rule = {
  id: 'settings-invalid',
  summary: 'The client would ignore a whole settings file, for its syntax or for a wrong type.',
  explanation:
    'Its hooks, memory dir and permissions then do nothing. An error. `--fix` removes trailing commas, if they are all that is wrong.',
  check: forEachAgent(({ fleet, settings }) =>
    settings.files.flatMap(({ path, problem }) => {
      if (!problem) return [];
      const mended =
        isInside(fleet.root, fleet.files.realPath(path)) && withoutTrailingCommas(fleet.files, path);
      return {
        severity: 'error',
        file: path,
        line: problem.line,
        message: `The client ignores this whole file, with its hooks and memory settings: ${problem.message}.`,
        fix: mended ? 'Remove the comma.' : 'Correct it.',
        autofix: mended ? (draft) => draft.write(path, mended) : undefined,
      };
    }),
  ),
  examples: () => ({ bad: settings(','), good: settings('') }),
};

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
