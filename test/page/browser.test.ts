import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { createDemo } from '@memfleet/demo';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { definition, onStart, skill } from '../conformance/case.ts';
import { CHROMIUM, startBrowser } from '../support/browser.ts';
import { memfleet, succeed } from '../support/cli.ts';

const HTML = ['report', '--format', 'html'];
const TOKEN = `ghp_${'aB3xY9'.repeat(6)}`;
const REMEMBERS = {
  'CLAUDE.md': `# Shop\n\nPlain words.\n\n## Deploy with ${TOKEN}\n\n@MEMORY.md\n`,
  'MEMORY.md': '# Private one\n\na\n\n## Private two\n\nb\n',
  '$MEMORY/MEMORY.md': '# Private three\n\n- Private four\n\n## Private five\n',
  '.claude/settings.json': onStart('echo Private six'),
};

it('holds names and sizes, and text only when asked, with credentials masked', async () => {
  const sandbox = createSandbox(REMEMBERS);
  const page = await succeed(sandbox, HTML);
  expect(page).toContain('Deploy with ****');
  expect(page.match(/Private \w+|Plain words/g)).toBeNull();
  const whole = await succeed(sandbox, [...HTML, '--with-text']);
  expect(whole).toContain('Private four');
  expect(whole).not.toContain(TOKEN);
});

it('replaces an earlier page, and no other file', async () => {
  const sandbox = createSandbox(REMEMBERS);
  await succeed(sandbox, [...HTML, '--out', 'page.html']);
  await succeed(sandbox, [...HTML, '--out', 'page.html']);
  expect(await memfleet(sandbox, [...HTML, '--out', 'CLAUDE.md'])).toMatchObject({ code: 2 });
  expect(readFileSync(sandbox.path('CLAUDE.md'), 'utf8')).toBe(REMEMBERS['CLAUDE.md']);
});

describe.skipIf(!CHROMIUM)('in a browser', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await startBrowser();
  });
  afterAll(() => browser.close());

  async function open(sandbox: Sandbox, args: string[] = []) {
    await succeed(sandbox, [...HTML, '--out', '../page.html', ...args]);
    const url = pathToFileURL(sandbox.path('../page.html')).href;
    const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 1600 } });
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.url() !== url && faults.push(request.url()));
    await page.goto(url);
    const labels = async (id: string) => (await page.locator(`#${id} svg text`).allTextContents()).join('\n');
    return { page, faults, labels };
  }

  it('draws the three charts offline, follows a pick, and follows the colour scheme', async () => {
    const { page, faults, labels } = await open(createDemo());
    expect(await labels('bars')).toMatch(/atlas › general-purpose[\s\S]*\d+% inherited instructions/);
    expect(await labels('days')).toContain('read from the cache');
    expect(await labels('treemap')).not.toContain('SOUL.md');
    await page.selectOption('#thread', 'atlas › general-purpose');
    expect(await labels('treemap')).toContain('agents/atlas/SOUL.md');
    expect(await page.locator('#caps .over').allTextContents()).toContain('auto-memory: 270 of 200 lines');

    const fill = () => page.locator('#bars svg text', { hasText: /^atlas$/ }).getAttribute('fill');
    const light = await fill();
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(fill).not.toBe(light);
    expect(faults).toEqual([]);
  });

  it("shows users' text as text, in labels, tooltips and the text pane", async () => {
    const markup = '</script><img src=x onerror=alert(1)><!-- {b} {a|c}';
    const sandbox = createSandbox(
      {
        'CLAUDE.md': `# A\n\n## ${markup}\n\n${'<b>bold</b> words\n'.repeat(500)}`,
        '.claude/skills/<i>/SKILL.md': skill('Slants.'),
        '.claude/agents/w.md': definition('"<img src=y>"', 'Works.'),
      },
      { repoName: '<img src=z>' },
    );
    const { page, faults, labels } = await open(sandbox, ['--with-text']);
    expect(await page.locator('h1').textContent()).toBe('<img src=z>');
    expect(await labels('bars')).toContain('<img src=y>');
    expect(await labels('treemap')).toContain(markup);
    await page.locator('#treemap').click();
    await expect
      .poll(() => page.locator('#treemap > div').last().textContent())
      .toContain(`CLAUDE.md › ${markup}`);
    expect(await page.locator('#text').textContent()).toContain('<b>bold</b> words');
    expect([await page.locator('img, b, i').count(), faults]).toEqual([0, []]);
  });
});
