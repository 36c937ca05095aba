import { appendFileSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { createSandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { succeed } from '../support/cli.ts';
import { received } from '../support/client.ts';
import { HAS_SAMPLES, sampleFleet } from '../support/samples.ts';

const STUB = /persisted-output|Output too large/;
const RULE_HEADING = /boundaries|safety|red lines|hard rules|non-negotiable|mandatory|^#+ never|铁律|红线/i;
const RULE_WORDING = /\bnever\b|(?:^|[-*.] )(?:don't|do not)\b|❌|绝不|禁止/i;

/** The lines of a persona, and its hard rules as a plain search finds them, with none of memfleet's code. */
function linesOf(text: string) {
  const body = text.replace(/<!--[\s\S]*?-->/g, '').replace(/^---\n[\s\S]*?\n---\n/, '');
  const isText = (line: string) => line.length > 25 && !/^(?:#|<\/?\w+>$)/.test(line);
  let heading = '';
  const rules = body
    .replace(/^ *```[\s\S]*?^ *```/gm, '')
    .split('\n')
    .flatMap((line) => {
      if (line.startsWith('#')) heading = line;
      if (!isText(line.trim())) return [];
      const sentences = line.trim().split(/(?<=[.!?]) /);
      return sentences.filter((sentence) => RULE_HEADING.test(heading) || RULE_WORDING.test(sentence));
    });
  return {
    rules,
    lines: body
      .split('\n')
      .map((line) => line.trim())
      .filter(isText),
  };
}

describe.skipIf(!HAS_SAMPLES).each([
  ['agent-kevin', ['templates/SOUL.md', 'templates/IDENTITY.md']],
  ['clark', ['workspace/soul.md', 'workspace/CLAUDE.md']],
  ['cortextos', ['SOUL.md', 'IDENTITY.md', 'AGENTS.md'].map((name) => `community/agents/analyst/${name}`)],
  ['linear-agents', ['agents/review/CLAUDE.md']],
  ['openclaw-workspace-template', ['templates/SOUL.md', 'templates/AGENTS.md']],
  ['teamfuse', ['agents/pm-bot/CLAUDE.md']],
])('the persona of %s, through the real client', (sample, names) => {
  /** Only the persona's text is taken, so none of the sample's hooks can run. */
  async function migrated(...flags: string[]) {
    const source = sampleFleet(sample);
    const texts = names.map((name) => readFileSync(source.path(name), 'utf8'));
    const files = texts.map((text, index) => [`personas/${index}.md`, text]);
    const imports = files.map(([name]) => `@${name}\n`).join('');
    const sandbox = createSandbox({ 'CLAUDE.md': `Use tabs.\n\n${imports}`, ...Object.fromEntries(files) });
    await succeed(sandbox, ['migrate', '--yes', ...flags]);
    const { main, subagent } = await received(sandbox);
    const { lines, rules } = linesOf(texts.join('\n# Next file\n'));
    expect(main).not.toMatch(STUB);
    expect(subagent).toContain('Use tabs.');
    expect(lines.filter((line) => subagent.includes(line))).toEqual([]);
    return { main, lines, rules };
  }

  it('has every hard rule in a core of the least budget', async () => {
    const { main, rules } = await migrated('--budget', '1000');
    expect(main).toContain('# Cardinals');
    expect(rules.length).toBeGreaterThan(3);
    expect(rules.filter((rule) => !main.includes(rule))).toEqual([]);
  });

  it('has every line with --full', async () => {
    const { main, lines } = await migrated('--full');
    expect(lines.filter((line) => !main.includes(line))).toEqual([]);
  });
});

it('runs a hook in a clone elsewhere, with no memfleet, with odd names, and from the live file', async () => {
  const dir = `agents/it's "a" $HOME`;
  const name = `my $(soul) 'x'.md`;
  const original = createSandbox({
    [`${dir}/CLAUDE.md`]: `@${name.replaceAll(' ', '\\ ')}\n`,
    [`${dir}/${name}`]: 'You are Nova.\n',
  });
  await succeed(original, ['migrate', '--yes']);
  const clone = createSandbox({}, { repoName: `a $PATH 'clone' "here"` });
  cpSync(original.repo, clone.repo, { recursive: true });
  rmSync(original.dir, { recursive: true });
  appendFileSync(clone.path(`${dir}/${name}`), 'You like tea.\n');

  const { main, subagent } = await received(clone, { dir });
  expect(main).toContain('You are Nova.\nYou like tea.');
  expect(subagent).not.toContain('You are Nova.');
});
