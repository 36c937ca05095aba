exports.unified = require('unified').unified;
/** @type {typeof import('remark-parse').default} */
exports.remarkParse = require('remark-parse').default;
exports.gfmTable = require('micromark-extension-gfm-table').gfmTable;
exports.gfmTableFromMarkdown = require('mdast-util-gfm-table').gfmTableFromMarkdown;
