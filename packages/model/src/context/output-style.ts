import { basename, join } from 'node:path';
import { OUTPUT_STYLE_CAP_BYTES } from '@memfleet/client';
import { isInside, listBelow, pathIn, readText, scalarText, selfAndAncestors } from '@memfleet/files';
import { gitRootOf } from '@memfleet/git';
import { bodyStart, frontmatterOf } from '@memfleet/markdown';
import type { Agent, Place } from '../fleet/types.ts';

/** A file in `.claude/output-styles`, whose text the main thread gets while the `outputStyle` setting names it. */
export interface OutputStyle {
  name: string;
  path: string;
  text: string;
  isTooLarge: boolean;
}

/** Nearest first: from the launch dir up to the git root, then the config dir. */
export function outputStylesOf({ files }: Place, agent: Agent): OutputStyle[] {
  const top = gitRootOf(files, agent.dir) ?? agent.dir;
  const dirs = selfAndAncestors(agent.dir)
    .filter((dir) => isInside(top, dir))
    .map((dir) => pathIn(dir, '.claude'));
  return [...dirs, agent.configDir]
    .map((dir) => pathIn(dir, 'output-styles'))
    .flatMap((dir) => listBelow(files, dir).map(({ name }) => join(dir, name)))
    .flatMap((path) => {
      const text = path.endsWith('.md') ? readText(files, path) : undefined;
      if (text === undefined) return [];
      return {
        name: scalarText(frontmatterOf(text).name) || basename(path, '.md'),
        path,
        text: text.slice(bodyStart(text)).trim(),
        isTooLarge: (files.stat(path)?.size ?? 0) > OUTPUT_STYLE_CAP_BYTES,
      };
    });
}

/** The one style that memfleet writes for an agent's main thread. It may not exist. */
export function ownStyleOf({ isRoot, name, dir }: Agent): Pick<OutputStyle, 'name' | 'path'> {
  const own = isRoot ? 'main-agent' : `main-agent-${name.replace(/[^\p{L}\p{N}_.-]/gu, '-')}`;
  return { name: own, path: pathIn(dir, '.claude', 'output-styles', `${own}.md`) };
}
