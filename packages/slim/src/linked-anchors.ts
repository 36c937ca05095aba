import { dirname, join } from 'node:path';
import { isFile, readText } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';
import type { InstructionSource } from './sources.ts';
import { treeOf } from './tree.ts';

const LARGEST_PAGE = 1024 * 1024;

/** Each `<absolute file>#<anchor>` that is linked to from a Markdown file whose links slim does not rewrite. */
export function linkedAnchorsIn(fleet: Fleet, sources: InstructionSource[]): Set<string> {
  const { files, root } = fleet;
  const relinked = new Set(sources.filter(({ isDocument }) => !isDocument).map(({ path }) => path));
  const pages = treeOf(fleet)
    .filter((name) => /\.mdx?$/i.test(name))
    .map((name) => join(root, name))
    .filter(
      (page) => !relinked.has(page) && isFile(files, page) && (files.stat(page)?.size ?? 0) < LARGEST_PAGE,
    );
  return new Set(
    pages.flatMap((page) =>
      [...(readText(files, page) ?? '').matchAll(/\][(:]\s*<?([^\s()<>#:]+\.md)#([^\s()<>]+)/g)].map(
        ([, path = '', anchor]) => `${join(path.startsWith('/') ? root : dirname(page), path)}#${anchor}`,
      ),
    ),
  );
}
