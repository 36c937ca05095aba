import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Sandbox } from '@memfleet/sandbox';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { succeed } from '../support/cli.ts';

/** The tests are compiled without the browser's types. */
export interface Dom {
  children: Iterable<Dom>;
  textContent: string;
  querySelector(selector: string): Dom;
  getBoundingClientRect(): { height: number };
}

export const HTML = ['report', '--format', 'html'];

/** Writes the page of a project, and gives its address. */
export async function pageOf(sandbox: Sandbox, args: string[] = []): Promise<string> {
  await succeed(sandbox, [...HTML, '--out', '../page.html', ...args]);
  return pathToFileURL(sandbox.path('../page.html')).href;
}

/** Opens it offline. The test fails if the page has an error, or asks for anything. */
export async function open(
  browser: Browser,
  url: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 900 }, ...options });
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => !request.url().startsWith(url) && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const tableIn = (page: Page, title: string): Locator => page.locator(`table[aria-label="${title}"]`);

/** The text of each cell, with the rows that wait behind a button, and the total. */
export const cellsOf = (table: Locator): Promise<string[][]> =>
  table
    .locator('tbody tr, tfoot tr')
    .evaluateAll((rows: Dom[]) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent.trim())),
    );

export const shownNamesOf = async (table: Locator): Promise<string[]> =>
  (await table.locator('tbody th:visible').allTextContents()).map((name) => name.trim());

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** All that axe finds, however slight. */
export const axeOn = (page: Page): Promise<string[]> =>
  page.evaluate(
    `${AXE}; axe.run().then(({ violations }) => violations.map(({ id, nodes }) => id + ' ' + nodes[0].html))`,
  );

/** The texts that run out of their cell, their tile or the window. An ellipsis on a tile's name is not counted. */
export const cutTextsOn = (page: Page): Promise<string[]> =>
  page.evaluate(`[...document.querySelectorAll('th, td, p, h1, h2, h3, code, .axis, .treemap b')].flatMap((one) => {
    if (!one.checkVisibility()) return [];
    const range = document.createRange();
    range.selectNodeContents(one);
    const text = range.getBoundingClientRect();
    const box = (one.closest('.treemap div') ?? one).getBoundingClientRect();
    const isCut = text.right > Math.min(box.right, document.documentElement.clientWidth) + 1 || text.bottom > box.bottom + 3;
    return isCut && one.textContent.trim() ? one.textContent : [];
  })`);
