import { dirname, resolve } from 'node:path';
import { expandHome, isFile, lineAt } from '@memfleet/base/files';
import { isOwnStyle } from '@memfleet/instructions';
import { namesAFile, readDocument, showPath } from '@memfleet/model';
import { forEachAgent, type Rule } from '../rule.ts';

const styled = (text: string) => ({
  'SOUL.md': 'You are thorough.\n',
  '.claude/output-styles/lead.md': text,
  '.claude/settings.json': { outputStyle: 'lead' },
});

export const styleImport: Rule = {
  id: 'style-import',
  summary: 'An output style holds an `@` import, which is plain text there.',
  explanation: 'The file that it names does not load. An error, unless that file arrives in another way.',
  check: forEachAgent((context) => {
    const { fleet, agent, outputStyle: style } = context;
    const document = style?.text.includes('@') ? readDocument(fleet, style.path) : undefined;
    if (!style || !document || isOwnStyle(document.text)) return [];
    const { files, environment } = fleet;
    const arriving = [
      ...context.loadedInstructions.map(({ realPath }) => realPath),
      ...context.hooks.flatMap(({ run }) => run?.printed ?? []).map((path) => files.realPath(path)),
    ];
    return document.imports.filter(namesAFile).flatMap(({ path, start }) => {
      const target = [dirname(files.realPath(style.path)), agent.dir]
        .map((dir) => files.realPath(resolve(dir, expandHome(path, environment.home))))
        .find((candidate) => isFile(files, candidate));
      if (!target || arriving.includes(target)) return [];
      return {
        severity: 'error',
        file: style.path,
        line: lineAt(document.text, start),
        subject: path,
        message: `An output style expands no import, so the model gets "@${path}" and not the text of ${showPath(fleet, target)}.`,
        fix: `Put that text in the style, or make the style a link to the file. To keep both, print it from a SessionStart hook.`,
      };
    });
  }),
  examples: () => ({ bad: styled('@../../SOUL.md\n'), good: styled('You are thorough.\n') }),
};
