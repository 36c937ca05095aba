import { type Browser, chromium } from 'playwright-core';
import { findProgram } from './programs.ts';

export const CHROMIUM = findProgram('chromium');

/** Playwright's own flags already keep it from calling home. */
export const startBrowser = (): Promise<Browser> =>
  chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
