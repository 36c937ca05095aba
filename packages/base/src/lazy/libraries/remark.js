export { fromMarkdown } from 'mdast-util-from-markdown';
export { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
export { gfmTable } from 'micromark-extension-gfm-table';
