import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { BRIEF_LIST, BRIEF_SCRIPT } from '@memfleet/model/hook-script';
import { fleetIn } from '@memfleet/model/testing';
import { commit } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { filler, section } from '../testing.ts';
import { planRenewal } from '../upkeep.ts';
import { BULK, DELEGATION, definition, messagesOf, RULE, STEERING, team } from './testing.ts';

const BUILDER = '.claude/agents/builder.md';

async function slimmed(...tree: Parameters<typeof team>) {
  const repo = team(...tree);
  await repo.slim();
  const edit = (name: string, from: string | RegExp, to: string) =>
    repo.write({ [name]: (repo.read(name) as string).replace(from, to) });
  return {
    ...repo,
    edit,
    state: () => planRenewal(fleetIn(repo)).briefs[0]?.state.kind,
    /** Runs the script itself, and checks that the model knows what it prints. */
    printed(type = 'builder') {
      const parts = ['1', '2'].map((part) =>
        execFileSync(process.execPath, [repo.path(BRIEF_SCRIPT), part, '2'], {
          input: JSON.stringify({ agent_type: type }),
          env: { ...repo.variables, CLAUDE_PROJECT_DIR: repo.repo },
          encoding: 'utf8',
        }),
      );
      const texts = parts.flatMap((part) =>
        part ? (JSON.parse(part).hookSpecificOutput.additionalContext as string) : [],
      );
      for (const text of texts) expect(repo.subagent(type)).toContain(text);
      return texts.join('\n');
    },
  };
}

describe('the hook', () => {
  it('is small enough to review', async () => {
    expect((await slimmed()).read(BRIEF_SCRIPT)?.length).toBeLessThan(13_000);
  });

  it('says only that a current brief is complete, and nothing to a subagent with none', async () => {
    const repo = await slimmed();
    expect([repo.printed(), repo.printed('Explore')]).toEqual(['Brief check: your brief is complete.', '']);
  });

  it('gives a subagent what slim left out once its definition has changed, until the next renewal', async () => {
    const repo = await slimmed();
    repo.edit(BUILDER, 'Do your job.', 'Do  your\njob.');
    expect(repo.printed()).not.toContain(STEERING);
    repo.edit(BUILDER, 'description:', 'tools: Read, Agent\ndescription:');
    expect([repo.printed(), repo.printed('reviewer')].map((text) => text.includes(STEERING))).toEqual([
      true,
      false,
    ]);
    await repo.slim();
    expect(repo.printed()).toBe('Brief check: your brief is complete.');
  });

  it('completes a copied brief whose marker was wrapped', async () => {
    const repo = await slimmed();
    const copy = (repo.read(BUILDER) as string).replace('name: builder', 'name: twin');
    repo.write({ '.claude/agents/twin.md': copy.replace(/(<!-- memfleet:brief \S+) /, '$1\n') });
    expect(repo.printed('twin')).toContain(STEERING);
  });

  it('adds a changed section whole, a new file, and names what is withdrawn', async () => {
    const repo = await slimmed({ '.claude/rules/old.md': '# Old\n\nUse spaces.\n' });
    repo.edit('CLAUDE.md', RULE, `${RULE}\nNever rebase.`);
    repo.write({
      '.claude/rules/new.md': '# New\n\nUse tabs.\n',
      '.claude/rules/web.md': '---\npaths: web/**\n---\nUse React.\n',
    });
    rmSync(repo.path('.claude/rules/old.md'));
    const printed = repo.printed();
    expect(printed).toContain(`## Rules\n\n${RULE}\nNever rebase.`);
    expect(printed).toContain('Use tabs.');
    expect(printed).toMatch(/Withdrawn.*# Old/);
    expect(printed).not.toMatch(/parcel|Delegation|React/);
  });

  it('gives a spared section once it has changed, since it may now bind anyone', async () => {
    const repo = await slimmed();
    repo.edit('CLAUDE.md', STEERING, `${STEERING}\n\nNever delete a branch.`);
    expect(repo.printed()).toContain('Never delete a branch.');
  });

  it('names the files to read where personal text does not fit', async () => {
    const repo = await slimmed();
    repo.write({ 'CLAUDE.local.md': filler('habit', 600) });
    expect(repo.printed()).toContain('More did not fit, so first read CLAUDE.local.md.');
    await repo.slim();
    expect(repo.subagent('builder')).toContain('The habit number 599 ');
  });

  it('prints no file from outside the repo for an import that nobody has approved', async () => {
    const repo = await slimmed({ '~/private.md': 'The safe opens with 1234.\n' });
    repo.edit('CLAUDE.md', RULE, `${RULE}\n\n@~/private.md`);
    repo.edit(
      BUILDER,
      '<file path="CLAUDE.md">',
      '<file path="../home/private.md">\n\nx\n\n</file>\n\n<file path="CLAUDE.md">',
    );
    expect(repo.printed()).not.toContain('1234');
  });

  it('gives everything to a subagent whose brief was deleted', async () => {
    const repo = await slimmed();
    repo.edit(BUILDER, /<!-- memfleet:brief[\s\S]*/, '');
    expect(repo.state()).toBe('none');
    expect(repo.printed()).toContain(RULE);
  });

  it('is not needed: the brief names the files to read without it', async () => {
    const repo = await slimmed({ '.claude/CLAUDE.md': '@mine.md\n', '.gitignore': 'mine.md\n' });
    expect(repo.read(BUILDER)).toMatch(
      /If no "Brief check" note came.*`CLAUDE.local.md`.*Also read `.claude\/mine.md`\./,
    );
  });
});

describe('a brief', () => {
  it('is renewed in place, and the text around it stays', async () => {
    const repo = await slimmed();
    repo.edit(BUILDER, /$/, '\nSign your report.\n');
    repo.edit('CLAUDE.md', RULE, 'Never push to release.');
    expect(repo.state()).toBe('behind');
    const before = repo.read(BUILDER);
    await repo.slim();
    expect(repo.read(BUILDER)).toBe(before?.replace(RULE, 'Never push to release.'));
    expect(repo.state()).toBe('current');
  });

  it('never loses a rule that was written into it', async () => {
    const repo = await slimmed();
    repo.edit(BUILDER, RULE, `${RULE}\nNever touch vendor/.`);
    expect(repo.state()).toBe('edited');
    expect(messagesOf(await repo.slim())).toContain('It moves above the brief');
    expect(repo.read(BUILDER)).toMatch(/## Rules\nNever touch vendor\/\.\n\n<!-- memfleet:brief/);
    expect(repo.plan().changes).toEqual([]);
  });

  const LIMITS = [
    '## Web\n\nA part.\n\n### Limits',
    'Names are short.\nPush to staging unless\nthe tests fail.\nLogs are in JSON.',
    'Never:\n\n- edit dist/\n- skip a hook',
    '| Banned | Use |\n|---|---|\n| moment | dayjs |\n| jest | vitest |',
    'Reset it with:\n\n```sh\ncd db\nmake reset\n```',
    '- In legacy/\n  - use tabs\n- In src/\n  - use spaces\n',
  ].join('\n\n');
  it.each([
    ['staging unless', 'preview unless', 'Push to preview unless\nthe tests fail.'],
    ['the tests fail', 'the build fails', 'Push to staging unless\nthe build fails.'],
    ['- skip a hook', '- skip a hook\n- force push', 'Never:\n- force push'],
    ['Never:', 'Ask before you:', 'Ask before you:\n\n- edit dist/\n- skip a hook'],
    ['vitest |', 'vitest |\n| axios | fetch |', '| Banned | Use |\n|---|---|\n| axios | fetch |'],
    ['make reset', 'make wipe', 'Reset it with:\n\n```sh\ncd db\nmake wipe\n```'],
    ['use tabs', 'use var', '- In legacy/\n  - use var'],
  ])('keeps an edit of "%s" with the words that give it its meaning', async (from, to, kept) => {
    const repo = await slimmed({ 'CLAUDE.md': BULK + LIMITS });
    repo.edit(BUILDER, from, to);
    expect(messagesOf(await repo.slim())).toMatch(new RegExp(`has: "[^#"]*${to.split(' ').at(-2)}`));
    expect(repo.read(BUILDER)).toContain(
      `Do your job.\n\n# Project\n\n## Web\n\n### Limits\n${kept}\n\n<!-- memfleet:brief`,
    );
    expect(repo.plan().changes).toEqual([]);
  });

  it.each([
    [/^- The/gm, '* The'],
    [/ (?=is of|Brief check|the root|touches)/g, '\n  '],
  ])('takes no formatting for a new rule: %s', async (from, to) => {
    const repo = await slimmed();
    const before = repo.read(BUILDER);
    repo.edit(BUILDER, from, to);
    await repo.slim();
    expect(repo.read(BUILDER)).toBe(before);
  });

  it('is current after a formatter has run over its frame and the script', async () => {
    const repo = await slimmed();
    repo.edit(BUILDER, 'are copied word', 'are copied\nword');
    repo.edit(BRIEF_SCRIPT, /require\('(.*)'\)/g, 'require(\n  "$1",\n)');
    expect(repo.plan()).toMatchObject({ changes: [], notes: [] });
    expect(repo.printed()).toBe('Brief check: your brief is complete.');
  });

  const conflict = (ours: string, theirs: string) =>
    `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> topic`;

  it('is written anew after a merge conflict, once the source is settled', async () => {
    const repo = await slimmed();
    repo.variables.PATH = process.env.PATH ?? '';
    commit(repo, { 'CLAUDE.md': BULK.replace(RULE, 'Never push to a.') + DELEGATION });
    repo.edit('CLAUDE.md', 'Never push to a.', conflict('Never push to a.', 'Never push to b.'));
    repo.edit(BUILDER, RULE, conflict('Never push to a.\nNever approve your own work.', 'Never push to b.'));
    expect(() => repo.plan()).toThrow('is in a merge conflict');
    repo.write({ 'CLAUDE.md': BULK.replace(RULE, 'Never push to b.') + DELEGATION });
    expect(repo.state()).toBe('conflict');
    await repo.slim();
    expect(repo.read(BUILDER)?.match(/Never (?:push|approve).*|^[<=>]{7}/gm)).toEqual([
      'Never approve your own work.',
      'Never push to b.',
    ]);
  });

  it.each([
    ['wrapped', ' Edit the files', '\nEdit the files'],
    ['deleted', /^<!-- memfleet:brief.*\n\n/m, ''],
  ])('leaves no old copy behind if its first marker was %s', async (_, from, to) => {
    const repo = await slimmed();
    repo.edit(BUILDER, from, to);
    repo.edit('CLAUDE.md', RULE, 'Push as you like.');
    await repo.slim();
    expect(repo.read(BUILDER)?.match(/Never push.*|Push as.*|<!-- memfleet:brief/g)).toEqual([
      '<!-- memfleet:brief',
      'Push as you like.',
    ]);
  });

  it('says at a renewal, and only then, that an old choice takes a new hard rule', async () => {
    const repo = await slimmed({ 'CLAUDE.md': BULK + section('Notes', 'Never guess.') });
    await repo.slim({ to: { Notes: 'main' } });
    repo.edit('CLAUDE.md', RULE, 'Push as you like.');
    expect(messagesOf(planRenewal(fleetIn(repo)))).not.toContain('hard rule');
    repo.edit('CLAUDE.md', 'Never guess.', 'Never log card numbers.');
    expect(messagesOf(planRenewal(fleetIn(repo)))).toContain('may hold a hard rule');
  });

  it('says so too where no brief changes, since none has that section', async () => {
    const repo = await slimmed({ 'CLAUDE.md': BULK + section('Notes', 'Tea is at four.') });
    await repo.slim({ to: { Notes: 'main' } });
    repo.edit('CLAUDE.md', 'Tea is at four.', 'Never log card numbers.');
    for (const plan of [planRenewal(fleetIn(repo)), await repo.slim()])
      expect(messagesOf(plan)).toContain('may hold a hard rule from some subagents: CLAUDE.md#Notes');
    expect(repo.plan().notes).toEqual([]);
  });

  it('gets omitClaudeMd back, and the plan says how to do without a brief', async () => {
    const repo = await slimmed();
    repo.edit(BUILDER, 'omitClaudeMd: true\n', '');
    expect((await repo.slim()).summary).toEqual([
      'Set omitClaudeMd again for builder. To take a brief away, set it to false.',
    ]);
  });

  it('lets through a new section that has only the heading of a spared one', async () => {
    const part = (name: string, rule: string) => `## ${name}\n\nA part.\n\n### Limits\n\n${rule}\n\n`;
    const repo = await slimmed({ 'CLAUDE.md': BULK + part('Front', 'Use hooks.') });
    await repo.slim({ to: { 'Front > Limits': 'main' } });
    repo.write({ 'CLAUDE.md': BULK + part('Front', 'Use hooks.') + part('Back', 'Never panic.') });
    expect(repo.printed().match(/Use hooks|Never panic/g)).toEqual(['Never panic']);
  });

  it('drops the side of a conflict that only the list of sections knows, as after a stash', async () => {
    const repo = await slimmed();
    const stashed = repo.read(BRIEF_LIST) as string;
    repo.edit('CLAUDE.md', RULE, 'Push as you like.');
    await repo.slim();
    repo.write({ [BRIEF_LIST]: conflict((repo.read(BRIEF_LIST) as string).trimEnd(), stashed.trimEnd()) });
    repo.edit(BUILDER, 'Push as you like.', conflict('Push as you like.', RULE));
    await repo.slim();
    expect(repo.read(BUILDER)).not.toContain(RULE);
  });

  it('stays once the instructions are within the budget, and follows them', async () => {
    const repo = await slimmed();
    repo.write({ 'CLAUDE.md': section('Rules', RULE) });
    await repo.slim();
    expect(repo.subagent('builder')).toContain(RULE);
    expect(repo.subagent('builder')).not.toContain('parcel');
  });

  it('follows a definition that was copied, and only slim gives a new one its first', async () => {
    const repo = await slimmed();
    repo.write({
      '.claude/agents/twin.md': repo.read(BUILDER)?.replace('builder', 'twin') as string,
      ...definition('scout'),
    });
    expect(repo.printed('twin')).toContain(STEERING);
    expect(planRenewal(fleetIn(repo)).briefs.map(({ subagent }) => subagent.name)).toEqual([
      'builder',
      'general-purpose',
      'reviewer',
      'twin',
    ]);
  });
});
