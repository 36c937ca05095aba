import type { Root } from 'mdast';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

// The client reads plain CommonMark, where a table is a paragraph. People mean tables all the same.
const asTheClientDoes = unified().use(remarkParse);
const withTables = unified()
  .use(remarkParse)
  .data({ micromarkExtensions: [gfmTable()], fromMarkdownExtensions: [gfmTableFromMarkdown()] });

export function runRemark(body: string, tables: boolean): Root {
  // remark skips a leading BOM without counting it, which would shift every offset.
  return (tables ? withTables : asTheClientDoes).parse(body.replace(/^\uFEFF/, ' '));
}
