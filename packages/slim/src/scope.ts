import { posix } from 'node:path';
import { groupBy, memoize } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';
import type { Section } from './sections.ts';
import { baseOf } from './sources.ts';
import { filesBelow } from './tree.ts';

const LANGUAGES: Record<string, string> = {
  typescript: '{ts,tsx}',
  javascript: '{js,jsx,mjs}',
  python: 'py',
  rust: 'rs',
  golang: 'go',
  java: 'java',
  kotlin: 'kt',
  swift: 'swift',
  ruby: 'rb',
  php: 'php',
  sql: 'sql',
  css: 'css',
  terraform: 'tf',
};
const LEAST_MENTIONS = 3;
const LEAST_SHARE_OF_MENTIONS = 0.8;
/** A directory with more than this share of the files is the whole project, not a part of it. */
const LARGEST_PART = 0.5;
/** Instructions name these directories as places to look, not as the subject of the work. */
const NO_SUBJECT = /^(?:\.claude|docs?|scripts?)(?:\/|$)|[*?[\]{}()!,]/;

/** Gives the glob of the one part of the tree that a section is about, if there is one and it has files. */
export function scopesIn(fleet: Fleet): (section: Section, title: string) => string | undefined {
  const partsOf = memoize((base: string) => {
    const files = filesBelow(fleet, base);
    const sizes = new Map<string, number>();
    for (const dir of files.flatMap(dirsAbove)) sizes.set(dir, (sizes.get(dir) ?? 0) + 1);
    const parts = [...sizes].filter(
      ([dir, size]) => size <= files.length * LARGEST_PART && !NO_SUBJECT.test(dir),
    );
    return {
      known: new Set([...files, ...sizes.keys()]),
      parts: new Set(parts.map(([dir]) => dir)),
      extensions: new Set(files.map((file) => posix.extname(file).slice(1))),
    };
  });

  return ({ source, headings, passages }, title) => {
    const { known, parts, extensions } = partsOf(baseOf(fleet, source.home));
    const labels = [
      ...(source.path === source.home ? [] : [title]),
      ...headings.map(({ text }) => text),
    ].join(' ');
    const written = (labels.match(/[\w./-]+\/[\w./-]*/g) ?? []).map(tidy).find((dir) => parts.has(dir));
    if (written) return `${written}/**`;
    const languages = labels
      .toLowerCase()
      .split(/\W+/)
      .filter((word) => Object.hasOwn(LANGUAGES, word));
    const endings = languages.length === 1 ? LANGUAGES[languages[0] as string] : undefined;
    if (endings?.split(/\W/).some((ending) => ending && extensions.has(ending))) return `**/*.${endings}`;

    const text = source.text.slice(passages[0]?.start, passages.at(-1)?.end);
    const mentions = (text.match(/(?<=`)[\w.-]+\/[\w./-]*(?=`)/g) ?? [])
      .map(tidy)
      .filter((path) => known.has(path));
    const [deepest] = [
      ...groupBy(
        mentions.flatMap((path) => [...dirsAbove(path), path]),
        (dir) => dir,
      ),
    ]
      .filter(
        ([dir, { length }]) =>
          parts.has(dir) && length >= Math.max(LEAST_MENTIONS, mentions.length * LEAST_SHARE_OF_MENTIONS),
      )
      .map(([dir]) => dir)
      .sort((a, b) => b.length - a.length);
    return deepest && `${deepest}/**`;
  };
}

const tidy = (path: string) => path.replace(/^\.\/|\/$/g, '');
const dirsAbove = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
