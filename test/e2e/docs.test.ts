import { symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { createDemo, createProjectDemo } from '@memfleet/sandbox/demo';
import { parse } from 'shell-quote';
import { describe, expect, it } from 'vitest';
import { scratchDir } from '../install/fresh-clone.ts';
import { BIN, memfleet, run, succeed, variablesOf } from '../support/cli.ts';
import { commandsIn, helpTexts, matches, PAGES, textOf } from '../support/docs.ts';
import { CLIENT, cleanPath } from '../support/programs.ts';

const bins = scratchDir();
symlinkSync(BIN, join(bins, 'memfleet'));
symlinkSync(CLIENT, join(bins, 'claude'));

/** Runs lines in turn in one demo fleet. That has errors, so lint may exit 1. */
async function expectToRun(lines: string[], demo: Sandbox = createDemo({ memories: 30 })): Promise<void> {
  const variables = { ...variablesOf(demo), EDITOR: 'true', PATH: bins + delimiter + cleanPath() };
  for (const line of lines) {
    const words = parse(line).filter((word) => !Object.hasOwn(Object(word), 'comment'));
    // Only a line with a pipe, a redirection or a variable needs a shell, and a new process.
    const { code, stdout, stderr } = await (words.every((word) => typeof word === 'string') &&
    !/[$~`]/.test(line)
      ? memfleet(demo, words.slice(1), { variables })
      : run('sh', ['-c', line], { cwd: demo.repo, variables }));
    expect(line.startsWith('memfleet lint') ? [0, 1] : [0], `${line}\n${stderr}`).toContain(code);
    expect(stdout + stderr, line).not.toBe('');
  }
}

const HELP = new Map(await helpTexts((words) => succeed(createSandbox(), words)));

it.each([...HELP])('has examples that run in the help of "memfleet %s"', (_, text) => {
  const examples = matches(text.split('Examples:')[1] ?? '', /^ +(memfleet .*)/gm);
  expect(examples).not.toEqual([]);
  return expectToRun(examples);
});

it.each(['README.md', 'docs/start.md'])('%s shows what its commands print', async (page) => {
  const project = createProjectDemo();
  // Only prose lies between a command and its output.
  const shown = [
    ...textOf(page).matchAll(
      /^```sh\nmemfleet (.*)\n```\n\n(?:(?!```).*\n)*```\n([^`]*(?:`[^`]+)*?)\n```$/gm,
    ),
  ];
  expect(shown.length).toBeGreaterThan(2);
  for (const [, line = '', output] of shown)
    expect(
      await succeed(
        project,
        matches(line, /('[^']*'|\S+)/g).map((word) => word.replaceAll("'", '')),
      ),
    ).toContain(output);
});

it('has each command and flag in the manual', () => {
  const manual = PAGES.filter((page) => /^docs\/(?!architecture|benchmarks|rules)/.test(page))
    .map(textOf)
    .join('\n');
  const flags = [...HELP.values()].flatMap((text) => matches(text, /^ {2}(?:-\w, )?(--[\w-]+)/gm));
  const names = new Set([...HELP.keys(), ...flags].filter(Boolean));
  expect([...names].filter((name) => !new RegExp(`[ \`]${name}(?![\\w-])`).test(manual))).toEqual([]);
});

it('leads the help with the commands that most projects need, and has a group for each of the others', () => {
  const help = HELP.get('') as string;
  expect(matches(help, /^ {2}([a-z]+) {2}/gm).slice(0, 4)).toEqual(['report', 'lint', 'slim', 'memory']);
  expect(help).not.toContain('Commands:');
});

describe.each(PAGES)('%s', (page) => {
  const own = commandsIn(page).filter((line) => line.startsWith('memfleet'));
  if (own.length > 0)
    it('has commands that run', () =>
      expectToRun(own, page === 'docs/start.md' ? createProjectDemo() : undefined));

  it('names only commands, flags, scripts and tools that exist', () => {
    const text = textOf(page);
    for (const [, command = '', rest = ''] of text.matchAll(
      /`memfleet ((?:(?:memory|agent) )?[a-z]+)([^`]*)`/g,
    )) {
      expect([...HELP.keys()]).toContain(command);
      for (const flag of rest.match(/--[a-z-]+/g) ?? []) expect(HELP.get(command)).toContain(flag);
    }
    expect(Object.keys(JSON.parse(textOf('package.json')).scripts)).toEqual(
      expect.arrayContaining(matches(text, /npm run ([a-z]+)/g)),
    );
    for (const file of matches(text, /\b((?:tools|test|packages)\/[\w/-]+\.tsx?)/g))
      expect(textOf(file)).not.toBe('');
  });

  it('links only to pages and headings that exist', () => {
    const prose = textOf(page)
      .replace(/^(```+).*?^\1/gms, '')
      .replace(/`[^`\n]*`/g, '');
    for (const [, file, anchor] of prose.matchAll(/\]\((?!http)([^)#]*)(?:#([^)]+))?\)/g)) {
      const headings = matches(textOf(file ? join(dirname(page), file) : page), /^#+ (.*)/gm);
      if (anchor)
        expect(
          headings.map((heading) =>
            heading
              .toLowerCase()
              .replace(/[^\w -]/g, '')
              .replaceAll(' ', '-'),
          ),
        ).toContain(anchor);
    }
  });
});
