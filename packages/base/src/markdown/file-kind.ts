import { extname } from 'node:path';

/** Agents' text files with no extension, or with `.txt`, are mostly Markdown too. */
export const isMarkdown = (path: string): boolean => /^(?:\.md|\.txt|)$/i.test(extname(path));
