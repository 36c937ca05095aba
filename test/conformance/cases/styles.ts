import { type Case, sized } from '../case.ts';

const STYLE = '.claude/output-styles/terse.md';
const setting = (outputStyle: string, dir = '.') => ({ [`${dir}/.claude/settings.json`]: { outputStyle } });
const named = '---\nname: Brief\n---\nMK-style\n';

export const STYLE_CASES: Case[] = [
  {
    name: 'an output style reaches the main thread whole, and no subagent',
    files: { [STYLE]: sized(60_000, 'MK-start', 'MK-end'), ...setting('terse') },
    main: 'start end',
    subagent: '',
  },
  {
    name: 'a style is known by its name',
    files: { [STYLE]: named, ...setting('Brief') },
    main: 'style',
    subagent: '',
  },
  {
    name: "a style with a name is not known by its file's",
    files: { [STYLE]: named, ...setting('terse') },
    main: '',
  },
  {
    name: "a style at the git root serves a subdirectory's setting",
    files: { [STYLE]: 'MK-style', ...setting('terse', 'a') },
    dir: 'a',
    main: 'style',
    subagent: '',
  },
  {
    name: 'a style may be in the config dir',
    files: { [`~/${STYLE}`]: 'MK-style', ...setting('terse') },
    main: 'style',
    subagent: '',
  },
  {
    name: 'a style over 1 MiB is skipped',
    files: { [STYLE]: sized(1024 * 1024 + 1, 'MK-start', 'MK-end'), ...setting('terse') },
    main: '',
  },
  {
    name: '--bare drops a style',
    files: { [STYLE]: 'MK-style', ...setting('terse') },
    agent: { bare: true },
    main: '',
  },
];
