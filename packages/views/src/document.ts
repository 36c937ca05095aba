import { toMarkdown as escaped } from './outlet.ts';
import { table } from './table.ts';
import { bold, dim, indented, type Line, plainText, sections, spansOf } from './text.ts';

/** Output that can be printed as text or as Markdown. */
export type Part =
  | { heading: string; aside?: string }
  | { table: Line[][]; alignRight?: number[] }
  | { list: Line[] }
  | { legend: string };

/** Parts that stand together. In Markdown a folded one opens with a click, to keep a pull request comment short. */
export interface ReportSection {
  parts: Part[];
  folded?: boolean;
}

/** Appends `fleetArgs` to each command that a sentence names, so that it acts on the same project when pasted. */
export function withFleetArgs(document: ReportSection[], fleetArgs: string): ReportSection[] {
  const inText = (text: string) => text.replace(/`memfleet [a-z -]+(?=`)/g, (command) => command + fleetArgs);
  const inLine = (line: Line): Line =>
    spansOf(line).map((span) =>
      typeof span === 'string' ? inText(span) : { ...span, text: inText(span.text) },
    );
  const inPart = (part: Part): Part => {
    if ('legend' in part) return { legend: inText(part.legend) };
    if ('list' in part) return { list: part.list.map(inLine) };
    return 'table' in part ? { ...part, table: part.table.map((row) => row.map(inLine)) } : part;
  };
  return document.map((section) => ({ ...section, parts: section.parts.map(inPart) }));
}

export function asText(document: ReportSection[]): Line[] {
  const linesOf = (part: Part): Line[] => {
    if ('heading' in part) return [[bold(part.heading), dim(part.aside ? `  ${part.aside}` : '')]];
    if ('legend' in part) return [dim(`  ${part.legend}`)];
    if ('list' in part) return indented(part.list);
    const [head = [], ...rows] = part.table;
    return indented(table([head.map((cell) => dim(plainText(cell))), ...rows], part.alignRight));
  };
  return sections(document.map(({ parts }) => parts.flatMap(linesOf)));
}

export function asMarkdown(document: ReportSection[]): string[] {
  const linesOf = (part: Part): string[] => {
    if ('heading' in part)
      return [`### ${escaped(part.heading)}`, ...(part.aside ? ['', escaped(part.aside)] : [])];
    if ('legend' in part) return [`<sub>${escaped(part.legend)}</sub>`];
    if ('list' in part) return part.list.map((line) => `- ${escaped(line)}`);
    const [head = [], ...rows] = part.table;
    const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
    const rule = head.map((_, column) => (part.alignRight?.includes(column) ? '--:' : '---'));
    return [row(head.map(escaped)), row(rule), ...rows.map((cells) => row(cells.map(escaped)))];
  };
  return document.flatMap(({ parts: [first, ...rest], folded }) => {
    const isFolded = folded && first && 'heading' in first;
    const body = (isFolded ? rest : [first ?? [], rest].flat()).flatMap((part) => [...linesOf(part), '']);
    return isFolded
      ? [
          `<details><summary><b>${escaped(first.heading)}</b> ${escaped(first.aside ?? '')}</summary>`,
          '',
          ...body,
          '</details>',
          '',
        ]
      : body;
  });
}
