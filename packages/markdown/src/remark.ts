import { memoize } from '@memfleet/files';
import { remark } from '@memfleet/lazy';
import type { Root } from 'mdast';

// The client reads plain CommonMark, where a table is a paragraph. Outlines need real tables, so they are an option.
const parserFor = memoize((tables: boolean) => {
  const { unified, remarkParse, gfmTable, gfmTableFromMarkdown } = remark();
  const parser = unified().use(remarkParse);
  return tables
    ? parser.data({ micromarkExtensions: [gfmTable()], fromMarkdownExtensions: [gfmTableFromMarkdown()] })
    : parser;
});

export function runRemark(body: string, tables: boolean): Root {
  // remark skips a leading BOM without counting it, which would shift every offset.
  return parserFor(tables).parse(body.replace(/^\uFEFF/, ' '));
}
