import type { FileView } from '@memfleet/base/files';
import { LIMITS, lineAt, readText } from '@memfleet/base/files';
import { findComments, parsing } from '@memfleet/base/markdown';

const DIRECTIVE = /^memfleet-(disable-next-line|disable-line|disable|enable)(?![\w-])([^:]*)/;

/** Whether a file's comments switch a rule off at a line. With no line, the finding is about the whole file. */
export function disabledByComments(
  files: FileView,
  file: string,
): (rule: string, line: number | undefined) => boolean {
  const isSmallMarkdown = /\.md$/i.test(file) && (files.stat(file)?.size ?? 0) <= LIMITS.fileBytes.most;
  const text = isSmallMarkdown ? (readText(files, file) ?? '') : '';
  if (!text.includes('memfleet-disable')) return () => false;

  const directives = parsing(file, () => findComments(text)).flatMap(({ text: words, start, end }) => {
    const [, kind, names = ''] = DIRECTIVE.exec(words) ?? [];
    const rules: string[] = names.split(/\s--\s/)[0]?.match(/[^\s,]+/g) ?? [];
    // Formatters put a blank line after a comment.
    const nextLine = lineAt(text, end + (/^.*\s*/.exec(text.slice(end))?.[0].length ?? 0));
    return kind ? { kind, rules, line: lineAt(text, start), nextLine } : [];
  });
  return (rule, line = Number.POSITIVE_INFINITY) => {
    const own = directives.filter(({ rules }) => rules.length === 0 || rules.includes(rule));
    const last = own.findLast(
      ({ kind, line: at }) => at <= line && (kind === 'disable' || kind === 'enable'),
    );
    return (
      last?.kind === 'disable' ||
      own.some(
        ({ kind, ...at }) =>
          (kind === 'disable-line' && at.line === line) ||
          (kind === 'disable-next-line' && at.nextLine === line),
      )
    );
  };
}
