import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { groupBy, sumOf } from '@memfleet/base/files';
import { addSession } from '@memfleet/model/testing';
import type { AgentReport, Bill, Money, Report, Spend, Start } from '@memfleet/report';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import type { PlacedSection } from '@memfleet/slim';
import { formatMoney, formatShare, VERDICTS } from '@memfleet/views/money';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { definition, hook, skill } from '../conformance/case.ts';
import { CHROMIUM, startBrowser } from '../support/browser.ts';
import { BIN, json, run, succeed, variablesOf } from '../support/cli.ts';
import { HAS_SAMPLES, sampleFleet } from '../support/samples.ts';
import {
  axeOn,
  cellsOf,
  cutTextsOn,
  type Dom,
  HTML,
  open,
  pageOf,
  shownNamesOf,
  tableIn,
} from './reading.ts';
import { usedProject } from './sample.ts';

const PHONE = { width: 390, height: 800 };
/** A4, less the page's margins. */
const PAPER = { width: 688, height: 1016 };
const THREADS = 'What each thread starts with';
const MATRIX = 'Which subagent gets which section?';

const number = (value: number | null | undefined) => value?.toLocaleString('en') ?? '?';
const numberIn = (text = '') => Number(text.replace(/[^\d.]/g, ''));

let browser: Browser;
beforeAll(async () => {
  if (CHROMIUM) browser = await startBrowser();
});
afterAll(() => browser?.close());

/** Pastes each of the page's commands into a shell, as a dry run, and gives those that fail. */
async function failingCommandsOn(page: Page, sandbox: Sandbox): Promise<string[]> {
  const commands = new Set(await page.locator('.command code').allTextContents());
  expect(commands.size).toBeGreaterThan(0);
  const failing: string[] = [];
  for (const command of commands) {
    const script = `memfleet() { "$NODE" "$BIN" "$@"; }; ${command} ${/^memfleet lint/.test(command) ? '' : '--dry-run'}`;
    const variables = { ...variablesOf(sandbox), NODE: process.execPath, BIN };
    const { code, stdout, stderr } = await run('bash', ['-c', script], { cwd: sandbox.repo, variables });
    if (code === 2 || /nothing to (?:do|change)/i.test(stdout))
      failing.push(`${command}: ${stdout}${stderr}`);
  }
  return failing;
}

async function expectItToFit(page: Page): Promise<void> {
  expect(await cutTextsOn(page)).toEqual([]);
  await page.setViewportSize(PHONE);
  expect(await cutTextsOn(page)).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  await page.setViewportSize(PAPER);
  await page.emulateMedia({ media: 'print' });
  expect(await cutTextsOn(page)).toEqual([]);
  expect(await page.locator('tr:not(:visible)').count()).toBe(0);
}

describe.skipIf(!CHROMIUM)("the page of the real client's sessions", () => {
  let sandbox: Sandbox;
  let url: string;
  let data: Report & { sections: PlacedSection[] };
  let bill: Bill;
  beforeAll(async () => {
    sandbox = await usedProject();
    url = await pageOf(sandbox);
    data = await json(sandbox, ['report', '--sections']);
    bill = (await json(sandbox, ['report', '--usage'])).usage.bill;
  });

  it('answers the three questions on its first screen, with the warnings', async () => {
    const page = await open(browser, url);
    const [money, advice, receipt] = await page.locator('nav > div').allInnerTexts();
    expect(money).toContain(`${formatMoney(bill.total.usd)}\n3 sessions and 26 spawns`);
    expect(money).toContain(`(${formatShare(bill.threads[0]?.share ?? 0)})`);
    expect(money).toContain(`API reference (${formatShare(bill.sections[0]?.share ?? 0)})`);
    expect(advice).toContain(formatMoney(bill.advice[0]?.saving.usd ?? 0));
    expect(advice).toContain(bill.advice[0]?.command);
    expect(receipt).toMatch(
      /In part\n.*cheaper for builder; too few spawns to tell for .*Give back 2 sections/s,
    );
    expect(bill.warnings).toContainEqual(expect.stringContaining('1 damaged line'));
    expect(new Set(await page.locator('.warnings li').allInnerTexts())).toEqual(
      new Set([...data.notes, ...bill.warnings].map((text) => text.replaceAll('`', ''))),
    );
    expect((await page.locator('#money').boundingBox())?.y).toBeLessThan(600);
  });

  it("has the JSON's figure in every cell of every table", async () => {
    const page = await open(browser, url);
    const agent = data.agents[0] as AgentReport;
    const spent = ({ usd, share, written, read, output }: Spend) => [
      formatMoney(usd),
      formatShare(share),
      ...[written, read, output].map(({ tokens }) => number(tokens)),
    ];
    const guessed = (some: Money[]) => [
      `~${formatMoney(sumOf(some, ({ usd }) => usd ?? 0))}`,
      formatShare(sumOf(some, ({ share }) => share)),
    ];
    const named = (name: string | null) => expect.stringContaining(name ?? '');
    const texts = [
      ...groupBy(bill.sections, (one) => (one.channel.endsWith('-listing') ? one.channel : one)).values(),
    ].sort((a, b) => sumOf(b, ({ share }) => share) - sumOf(a, ({ share }) => share));
    const threads = [
      { type: 'main thread', each: agent.totals.session },
      ...agent.subagents.filter(({ isNamed, type }) => isNamed || type === 'general-purpose'),
    ].sort((a, b) => b.each.chars - a.each.chars);
    const inherited = sumOf(agent.blocks, (block) =>
      block.channel === 'claude-md' ? (block.loadedChars ?? 0) : 0,
    );
    const listing = agent.blocks.find(({ channel }) => channel === 'skill-listing')?.cap;
    const expected = {
      'By day': [...bill.days.map((day) => [day.day, ...spent(day)]), ['Total', ...spent(bill.total)]],
      'By subagent': [
        ...bill.threads.map((one) => [
          one.subagent ?? (one.kind === 'main' ? 'main thread' : 'compaction and the like'),
          ...spent(one),
          number(one.starts),
          number(one.requests),
        ]),
        ['Total', ...spent(bill.total), '', ''],
      ],
      'By section': [
        ...texts.map((own) => [
          named(own[0]?.channel === 'claude-md' ? own[0].section : ''),
          ...guessed(own),
          ...(['written', 'read'] as const).map(
            (kind) => `~${number(sumOf(own, (one) => one[kind].tokens))}`,
          ),
          own[0]?.threads[0]?.subagent ?? 'main thread',
        ]),
        [named('The rest'), ...guessed([bill.rest]), '', '', ''],
      ],
      'The start of a spawn, before → since': bill.receipt?.subagents.map((row) => {
        const both = (format: (start: Start | null) => string) =>
          [row.before, row.after].map(format).join(' → ');
        return [
          row.subagent,
          VERDICTS[row.verdict],
          both((start) => number(start?.spawns ?? 0)),
          both((start) => number(start?.written)),
          both((start) => number(start?.read)),
          both((start) => formatMoney(start?.usd ?? null)),
          row.fetchingSpawns === null ? 'no brief' : `${row.fetchingSpawns} of ${row.after?.spawns}`,
        ];
      }),
      Totals: [
        [
          agent.name,
          ...Object.values(agent.totals).map(({ chars }) => number(chars)),
          number(agent.spawns?.perDay),
          `~${number(agent.spawns?.tokensPerDay)}`,
        ],
      ],
      [THREADS]: threads.map(({ type, each }) => [
        type,
        number(each.chars),
        `~${number(each.tokens)}`,
        ['main thread', 'builder'].includes(type)
          ? `${Math.round((100 * (listing?.used ?? 0)) / (listing?.limit ?? 0))}% skill listing`
          : `${Math.round(inherited / 100)}% inherited instructions`,
      ]),
      [MATRIX]: data.sections
        .toSorted((a, b) => b.chars - a.chars)
        .map(({ headings, chars, subagents }) => [
          named(headings.join(' > ')),
          number(chars),
          `${subagents.filter(({ gets }) => gets).length} of ${subagents.length}`,
          ...subagents.map(({ gets }) => (gets ? '● yes' : 'no')),
        ]),
    };
    for (const [title, rows] of Object.entries(expected))
      expect(await cellsOf(tableIn(page, title)), title).toEqual(rows);
    const text = await page.locator('main').innerText();
    for (const words of [
      `The most in a day: ${formatMoney(Math.max(...bill.days.map(({ usd }) => usd ?? 0)))}`,
      `sent anew, and are ${formatShare(bill.total.written.share)}`,
      `from the cache, and are ${formatShare(bill.total.read.share)}`,
      `Read in ${bill.receipt?.subagents[0]?.fetched[0]?.spawns} of ${bill.receipt?.subagents[0]?.after?.spawns} spawns`,
      `inherited instructions: ${number(inherited)} of 10,000 chars`,
    ])
      expect(text).toContain(words);
    // The one other table is a thread's inside, which the next test checks.
    expect(await page.locator('table').count()).toBe(Object.keys(expected).length + 1);
    expect(await tableIn(page, MATRIX).locator('thead th').allTextContents()).toEqual(
      ['Section', 'Chars', 'Briefs'].concat(data.sections[0]?.subagents.map(({ name }) => name) ?? []),
    );
  });

  it("divides each thread's start into parts that sum to the JSON's, and names what `memory:` adds", async () => {
    const page = await open(browser, url);
    const { totals, subagents, blocks } = data.agents[0] as AgentReport;
    const inside = async (name: string) => {
      await tableIn(page, THREADS).getByRole('link', { name }).click();
      await tableIn(page, `Inside ${name}`).waitFor();
      return cellsOf(tableIn(page, `Inside ${name}`));
    };
    const sum = (rows: string[][]) => sumOf(rows, ([, chars]) => numberIn(chars));
    for (const { type, each } of subagents.filter(({ isNamed }) => isNamed))
      expect(sum(await inside(type)), type).toBe(each.chars);
    expect(await inside('builder')).toContainEqual([
      'API reference CLAUDE.md, in its brief',
      expect.any(String),
    ]);
    expect(await inside('keeper')).toContainEqual([
      expect.stringMatching(/^Claude Code's instructions on keeping a memory added by "memory:"/),
      number(blocks.find(({ channel }) => channel === 'memory-instructions')?.loadedChars),
    ]);
    const main = await inside('main thread');
    expect([sum(main), totals.turn.chars]).toEqual([totals.session.chars, 'Mind the time.'.length]);
    expect(sum(main.filter(([name]) => name?.endsWith(' CLAUDE.md')))).toBe(blocks[0]?.loadedChars);
    expect(await page.locator('.inside > .note').innerText()).toContain('Hooks add 14 chars to every turn.');
    expect((await page.locator('.treemap b').allTextContents()).sort()).toEqual(
      main.map(([, chars]) => chars).sort(),
    );
  });

  it('draws each day as tall as it was dear, the compaction included', async () => {
    const page = await open(browser, url);
    const heights = await page
      .locator('.plot .bar')
      .evaluateAll((bars: Dom[]) =>
        bars.map((bar) =>
          [...bar.children].reduce((sum, part) => sum + part.getBoundingClientRect().height, 0),
        ),
      );
    const [first] = bill.days;
    // The first day has one short reply, and the compaction.
    expect(first?.share).toBe(Math.max(...bill.days.map(({ share }) => share)));
    expect(heights.map((height) => height / (heights[0] as number))).toEqual(
      bill.days.map(({ share }) => expect.closeTo(share / (first?.share ?? 0), 2)),
    );
    expect(sumOf(bill.days, ({ usd }) => usd ?? 0)).toBeCloseTo(bill.total.usd ?? 0, 4);
    expect(await page.locator('.days').innerText()).toContain('UTC');
  });

  it('ranks the advice, each with a command that works when pasted or with "by hand"', async () => {
    const page = await open(browser, url);
    const heads = await page
      .locator('#advice li')
      .evaluateAll((items: Dom[]) =>
        items.map((item) => [
          item.querySelector('code, em').textContent,
          item.querySelector('.head b').textContent,
        ]),
      );
    expect(heads).toEqual(
      bill.advice.map(({ command, saving }) => [
        command ?? 'Edit by hand',
        `Saves ~${formatMoney(saving.usd)} (${formatShare(saving.share)})`,
      ]),
    );
    expect(await page.locator('#advice li', { hasText: 'Data model' }).innerText()).toMatch(
      /by hand.*slim leaves/s,
    );
    expect(await page.locator('#receipt .command code').allTextContents()).toEqual(
      bill.receipt?.subagents[0]?.fetched.map(({ command }) => command),
    );
    expect(await failingCommandsOn(page, sandbox)).toEqual([]);
  });

  it('does every job by keyboard', async () => {
    const page = await open(browser, url, { permissions: ['clipboard-read', 'clipboard-write'] });
    const press = async (name: string) => {
      const focused = () => page.evaluate<string>('document.activeElement.textContent.trim()');
      for (let stops = 0; stops === 0 || (await focused()) !== name; stops++) {
        expect(stops, name).toBeLessThan(60);
        await page.keyboard.press('Tab');
      }
      await page.keyboard.press('Enter');
    };
    await press('Each day, as a table');
    await press('Cost');
    await press('Share');
    await page.keyboard.press('Enter');
    const cheapestFirst = bill.days.toSorted((a, b) => a.share - b.share).map(({ day }) => day);
    await expect.poll(() => shownNamesOf(tableIn(page, 'By day'))).toEqual(cheapestFirst);
    expect(await tableIn(page, 'By day').locator('[aria-sort=ascending]').textContent()).toBe('Share');
    await press('Starts');
    // Unknown sorts last.
    await expect
      .poll(() => shownNamesOf(tableIn(page, 'By subagent')))
      .toMatchObject({ 0: 'builder', 4: 'compaction and the like' });
    await press('Copy');
    await expect.poll(() => page.evaluate('navigator.clipboard.readText()')).toBe(bill.advice[0]?.command);
    await press('scout');
    await expect.poll(() => page.evaluate('document.activeElement.textContent')).toBe('Inside scout');
  });

  it("keeps a subagent's name over its own figures, after Back too", async () => {
    const page = await open(browser, url);
    const expectOpen = async (type: string) => {
      const chars = data.agents[0]?.subagents.find((one) => one.type === type)?.each.chars;
      await expect.poll(() => page.locator('h3[tabindex]').textContent()).toBe(`Inside ${type}`);
      expect(await page.locator('.inside > .note').textContent()).toContain(`${number(chars)} chars`);
    };
    for (const name of ['reviewer', 'scout'])
      await tableIn(page, THREADS).getByRole('link', { name }).click();
    await page.goto('about:blank');
    await page.goBack();
    await expectOpen('scout');
    await page.goBack();
    await expectOpen('reviewer');
  });

  it('cuts nothing on a desk, on a phone or on paper', async () => expectItToFit(await open(browser, url)));

  it.each([
    ['light', {}],
    ['dark', { colorScheme: 'dark' }],
    ['narrow', { viewport: PHONE }],
  ] as const)('gives axe nothing to find, when %s', async (_, options) => {
    const page = await open(browser, url, options);
    await page.getByText('Each day, as a table').click();
    expect(await axeOn(page)).toEqual([]);
    const background = await page.evaluate<string>('getComputedStyle(document.body).backgroundColor');
    expect(numberIn(background.split(',')[0]) < 128).toBe('colorScheme' in options);
  });
});

describe.skipIf(!CHROMIUM)('the page of other projects', () => {
  const lines = (count: number) => '- The parcels of one depot share a label printer.\n'.repeat(count);

  it('sorts and finds among 200 subagents', async () => {
    const helpers = Array.from({ length: 200 }, (_, index) => [
      `.claude/agents/h${index}.md`,
      definition(`a-helper-with-a-long-name-${index}`, 'Helps.', 'tools: Read', lines((index * 37) % 200)),
    ]);
    const sandbox = createSandbox({
      'CLAUDE.md': `# Shop\n\n## Depots\n\n${lines(300)}\n<!-- memfleet:main -->\n## Leading\n\n${lines(100)}`,
      ...Object.fromEntries(helpers),
    });
    const page = await open(browser, await pageOf(sandbox));
    const threads = tableIn(page, THREADS);
    const sizes = (await cellsOf(threads)).map(([, chars]) => numberIn(chars));
    expect(sizes).toHaveLength(202);
    expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    expect(await shownNamesOf(threads)).toHaveLength(10);
    await page.getByRole('button', { name: 'Show all 202' }).click();
    await expect.poll(() => shownNamesOf(threads)).toHaveLength(202);
    await page.getByLabel('Find a thread').fill('name-137');
    await expect.poll(() => shownNamesOf(threads)).toEqual(['a-helper-with-a-long-name-137']);
    await page.getByLabel('Find a thread').fill('');
    await expectItToFit(page);
    await page.emulateMedia({ media: 'screen' });
    await page.getByRole('button', { name: 'Next subagents' }).click();
    await page.getByText('Subagents 7 to 12 of 201').waitFor();
    await page.getByLabel('Find a subagent').fill('name-137');
    await expect
      .poll(() => cellsOf(tableIn(page, MATRIX)))
      .toMatchObject([
        ['Depots CLAUDE.md', expect.any(String), '201 of 201', '● yes'],
        [expect.stringContaining('Leading'), expect.any(String), '0 of 201', 'no'],
      ]);
  });

  it('gives each of the heaviest texts its cure, and shows what is unknown as unknown', async () => {
    const sandbox = createSandbox({
      'CLAUDE.md': `# Shop\n\n## Depots\n\n${lines(300)}\n<!-- memfleet:main -->\n## Leading\n\n${lines(100)}`,
      '.claude/agents/w.md': definition('w', 'Works.', 'memory: project'),
      '.claude/settings.json': { hooks: { SessionStart: [hook('date | sort')] } },
      'roles/scribe.md': 'You are the scribe.\n',
      'start.sh': 'claude --append-system-prompt-file roles/scribe.md\n',
    });
    const page = await open(browser, await pageOf(sandbox));
    expect(
      await page.getByRole('list', { name: 'The heaviest texts' }).locator('li').allTextContents(),
    ).toEqual([
      expect.stringMatching(/^Edit by hand.*Depots.*memfleet slim leaves it/),
      expect.stringMatching(/^memfleet slim.*Leading/),
      expect.stringMatching(/^Edit by hand.*keeping a memory.*Take memory: out/),
    ]);
    const { signs, agents }: Report = await json(sandbox, ['report']);
    expect(await page.locator('.warnings').textContent()).toBe(
      `Agents may be missing: ${signs?.why}. If so, put this in .memfleetrc.json: ${JSON.stringify(signs?.config)}`,
    );
    expect(await cellsOf(tableIn(page, 'Totals'))).toMatchObject([
      { 1: `${number(agents[0]?.totals.session.chars)}+?`, 4: '?', 5: '?' },
    ]);
    expect(await page.locator('nav').innerText()).not.toMatch(/\$0/);
  });

  it('says that slim leaves a text only if every brief has it', async () => {
    const text = [
      `# Shop\n\n${lines(200)}`,
      `<!-- memfleet:main -->\n## [Leading](https://example.com)\n\nNever push to main.\n${lines(100)}`,
    ].join('\n');
    const sandbox = createSandbox({ 'CLAUDE.md': text, '.claude/agents/w.md': definition('w', 'Works.') });
    const stepsOn = async () =>
      (await open(browser, await pageOf(sandbox)))
        .locator('#advice li', { hasText: '(CLAUDE.md)' })
        .allTextContents();
    expect(await stepsOn()).toEqual([
      expect.stringMatching(/^Edit by hand.*Shop.*memfleet slim leaves it/),
      expect.stringMatching(/^memfleet slim.*Leading.*Leaves it out/),
    ]);
    const message = { id: 'm', model: 'claude-sonnet-4-6', usage: { input_tokens: 9_000, output_tokens: 9 } };
    addSession(sandbox, '.', 's', [{ type: 'assistant', message }]);
    expect(await stepsOn()).toEqual([
      expect.stringMatching(/Shop \(CLAUDE.md\). memfleet slim leaves it/),
      expect.stringMatching(/Leading.* \(CLAUDE.md\). Cut it/),
    ]);
  });

  it('draws by share, with no dollars, where the price of a model is not known', async () => {
    const sandbox = createSandbox({ 'CLAUDE.md': lines(10) });
    const message = {
      id: 'm',
      model: 'arn:aws:bedrock:eu-west-1:123456789012:profile/x',
      usage: { input_tokens: 900, output_tokens: 9 },
    };
    const line = {
      type: 'assistant',
      cwd: sandbox.repo,
      sessionId: 's',
      timestamp: new Date().toISOString(),
      message,
    };
    sandbox.write({ '$MEMORY/../s.jsonl': `${JSON.stringify(line)}\n` });
    const page = await open(browser, await pageOf(sandbox));
    expect(await page.locator('.chart').innerText()).toContain('The most in a day: 100.0%');
    expect(await page.locator('.warnings').innerText()).toContain('No price is known');
    expect(await page.locator('main').innerText()).not.toMatch(/\$|123456789012/);
  });

  it("has the demo's agents, and its commands in a form that works from anywhere", async () => {
    const elsewhere = createSandbox();
    writeFileSync(elsewhere.path('page.html'), await succeed(elsewhere, [...HTML, '--demo']));
    const page = await open(browser, pathToFileURL(elsewhere.path('page.html')).href);
    expect(await failingCommandsOn(page, elsewhere)).toEqual([]);
    const root = (await page.locator('.command code').first().textContent())?.split(' ').at(-1) ?? '';
    const { threads }: Bill = (await json(elsewhere, ['report', '--demo', root, '--usage'])).usage.bill;
    expect((await cellsOf(tableIn(page, 'By agent'))).sort()).toEqual(
      [...groupBy(threads, ({ agent }) => agent)]
        .map(([agent, own]) => [
          agent,
          formatMoney(sumOf(own, ({ usd }) => usd ?? 0)),
          formatShare(sumOf(own, ({ share }) => share)),
        ])
        .sort(),
    );
    await tableIn(page, THREADS).getByRole('link', { name: 'atlas › general-purpose' }).click();
    await expect
      .poll(() => page.locator('.caps .alarming').allTextContents())
      .toContain('auto-memory: 270 of 200 lines');
    await expectItToFit(page);
  });

  it("shows users' text as text, and says at the top that it holds text", async () => {
    const markup = '</script><img src=x onerror=alert(1)><!-- `a` {b}';
    const sandbox = createSandbox(
      {
        'CLAUDE.md': `# A\n\n## ${markup}\n\n${'<u>lined</u> words\n'.repeat(500)}`,
        '.claude/skills/<u>/SKILL.md': skill('Slants.'),
        '.claude/agents/w.md': definition('"<img src=y>\u202E"', 'Works.'),
      },
      { repoName: '<img src=z>' },
    );
    const page = await open(browser, await pageOf(sandbox, ['--with-text']));
    expect(await page.locator('body').innerText()).toMatch(/^This page holds private text/);
    expect(await page.locator('h1').textContent()).toBe('<img src=z>');
    expect(await shownNamesOf(tableIn(page, THREADS))).toContain('<img src=y>\\u202e');
    await page.locator('.treemap div', { hasText: markup }).click();
    await page.locator('.inside summary', { hasText: markup }).press('Enter');
    await expect
      .poll(() => page.locator('pre:visible').allTextContents())
      .toEqual(Array(2).fill(expect.stringContaining('<u>lined</u> words')));
    expect(await page.locator('img, u').count()).toBe(0);
    expect(await axeOn(page)).toEqual([]);
  });

  it.skipIf(!HAS_SAMPLES).each(['agentvibe', 'teamfuse'])(
    'fits, with commands that work, for %s',
    async (name) => {
      const sandbox = sampleFleet(name);
      const page = await open(browser, await pageOf(sandbox));
      expect(await failingCommandsOn(page, sandbox)).toEqual([]);
      await expectItToFit(page);
    },
  );
});
