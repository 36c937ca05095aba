import type { Root } from 'mdast';
import { remark } from '../lazy/index.ts';

/** The client reads plain CommonMark, where a table is a paragraph. Outlines need real tables, so they are an option. */
export function runRemark(body: string, tables: boolean): Root {
  const { fromMarkdown, gfmTable, gfmTableFromMarkdown } = remark();
  const options = tables ? { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] } : {};
  // remark skips a leading BOM without counting it, which would shift every offset.
  return fromMarkdown(body.replace(/^\uFEFF/, ' '), options);
}
