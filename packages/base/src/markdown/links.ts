import { visit } from 'unist-util-visit';
import type { Span } from './edits.ts';
import { endOf, startOf } from './parse.ts';
import { sourceOf } from './source.ts';

/** Where a link, an image or a link definition leads. The span covers the target as written, without any `<>`. */
interface LinkTarget extends Span {
  written: string;
}

const IN_MARKDOWN = /\][(:]\s*(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))+))/dg;
const IN_HTML = /\b(?:href|src)=(?:"([^"\n]*)"|'([^'\n]*)')/dg;

/** With `near`, only the blocks that hold one of these offsets are parsed. */
export function findLinkTargets(text: string, near?: number[]): LinkTarget[] {
  const { offset, body, segmentsWith } = sourceOf(text);
  const targets: LinkTarget[] = [];
  const isNear = ({ start, end }: Span) =>
    near?.some((at) => offset + start <= at && at < offset + end) ?? true;
  for (const { tree } of segmentsWith(/\][(:]|\b(?:href|src)=/g).filter(isNear))
    visit(tree(), ['link', 'image', 'definition', 'html'], (node) => {
      const label = 'children' in node ? node.children.at(-1) : undefined;
      const from = label ? endOf(label) : startOf(node);
      const isHtml = node.type === 'html';
      const matches = [...body.slice(from, endOf(node)).matchAll(isHtml ? IN_HTML : IN_MARKDOWN)];
      for (const { indices } of isHtml ? matches : matches.slice(0, 1)) {
        const [start, end] = (indices?.[1] ?? indices?.[2] ?? []).map((at) => offset + from + at);
        if (start && end) targets.push({ start, end, written: text.slice(start, end) });
      }
    });
  return targets.sort((a, b) => a.start - b.start);
}
