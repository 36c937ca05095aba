export { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
export { gfmTable } from 'micromark-extension-gfm-table';
export { default as remarkParse } from 'remark-parse';
export { unified } from 'unified';
