import { chmodSync } from 'node:fs';
import { type Case, hook, onStart, sized } from '../case.ts';

const specific = (hookEventName: string, additionalContext: string) =>
  JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } });
const settings = (content: object) => ({ '.claude/settings.json': content });
const on = (event: string, ...entries: object[]) => settings({ hooks: { [event]: entries } });
const mainOnly = (name: string, files: Case['files'], main: string, more: Partial<Case> = {}): Case => ({
  name,
  files,
  main,
  subagent: '',
  ...more,
});

export const HOOK_CASES: Case[] = [
  ...['SessionStart', 'UserPromptSubmit'].map((event) =>
    mainOnly(
      `${event}: 10,000 chars pass after trimming, and 10,001 become a 2,000-char preview`,
      {
        ...on(event, hook('cat fits'), hook('cat over')),
        fits: `\n ${sized(10_000, 'MK-first', 'MK-last', 'я')}\n\n`,
        over: `${sized(1_800, 'MK-preview', 'MK-previewend')}\n${sized(300, '', 'MK-no')}\n${sized(7_899, '', 'MK-no')}`,
      },
      'first last preview previewend',
    ),
  ),
  mainOnly(
    'additionalContext works, and is not trimmed',
    {
      ...settings(onStart('cat fits', 'cat over')),
      fits: specific('SessionStart', sized(10_000, 'MK-first', 'MK-last')),
      over: specific('SessionStart', `${sized(10_000, 'MK-preview', 'MK-no')} `),
    },
    'first last preview',
  ),
  mainOnly(
    'the cap is for each hook',
    {
      ...settings(onStart('cat a', 'cat b', 'cat c')),
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [name, sized(9_000, '', `MK-${name}`)])),
    },
    'a b c',
  ),
  mainOnly(
    'nothing arrives from a hook that fails',
    { ...settings(onStart('cat a missing')), a: 'MK-no' },
    '',
  ),
  mainOnly(
    'JSON arrives even from a hook that fails',
    { ...settings(onStart('cat a; exit 1')), a: specific('SessionStart', 'MK-json') },
    'json',
  ),
  mainOnly(
    'nothing arrives from JSON of the wrong shape',
    {
      ...settings(onStart('cat top', 'cat unnamed', 'cat misnamed')),
      top: { additionalContext: 'MK-no' },
      unnamed: { hookSpecificOutput: { additionalContext: 'MK-no' } },
      misnamed: specific('UserPromptSubmit', 'MK-no'),
    },
    '',
  ),
  mainOnly(
    'nothing arrives from an entry without the nested array',
    on('SessionStart', { type: 'command', command: 'echo MK-no' }),
    '',
  ),
  mainOnly(
    'nothing arrives at the start from an async hook',
    on('SessionStart', hook('echo MK-no', {}, { async: true })),
    '',
  ),
  mainOnly(
    'a matcher is a list of sources, or a pattern',
    on(
      'SessionStart',
      ...Object.entries({
        list: 'startup|clear|compact',
        star: '*',
        pattern: 'start.*',
        no: 'compact',
        no2: 'start',
      }).map(([mark, matcher]) => hook(`echo MK-${mark}`, { matcher })),
    ),
    'list star pattern',
  ),
  mainOnly(
    '$CLAUDE_PROJECT_DIR and the working directory are the launch dir',
    {
      'a/.claude/settings.json': onStart('cat "$CLAUDE_PROJECT_DIR/x" y'),
      'a/x': 'MK-x ',
      'a/y': 'MK-y',
      x: 'MK-no',
      y: 'MK-no',
    },
    'x y',
    { dir: 'a' },
  ),
  mainOnly(
    'a command with args runs without a shell',
    { ...on('SessionStart', hook('cat', {}, { args: ['a; b'] })), 'a; b': 'MK-args' },
    'args',
    { older: { '2.1.119': '' } },
  ),
  mainOnly(
    'nothing arrives from a script whose #! line ends in CRLF',
    {
      ...settings(onStart('./lf.sh', './crlf.sh')),
      'lf.sh': '#!/bin/sh\necho MK-lf\n',
      'crlf.sh': '#!/bin/sh\r\necho MK-no\r\n',
    },
    'lf',
    { prepare: ({ path }) => ['lf.sh', 'crlf.sh'].map((name) => chmodSync(path(name), 0o755)) },
  ),
  mainOnly(
    'comments in hook output are not stripped',
    settings(onStart('echo "<!-- MK-comment -->"')),
    'comment',
  ),
  {
    name: 'SubagentStart reaches subagents only, as JSON only, by type, under the same cap',
    files: {
      ...on(
        'SubagentStart',
        hook('cat json'),
        hook('echo MK-no'),
        hook('cat over'),
        hook('cat other', { matcher: 'Explore' }),
      ),
      json: specific('SubagentStart', 'MK-json'),
      over: specific('SubagentStart', sized(10_001, 'MK-preview', 'MK-no')),
      other: specific('SubagentStart', 'MK-no'),
    },
    main: '',
    subagent: 'json preview',
  },
];
