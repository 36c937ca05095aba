import { expect, it } from 'vitest';
import { findOnWindows } from './windows.ts';

const NPM = 'C:\\Users\\Ann Lee\\npm';
const FILES = [
  `${NPM}\\claude`,
  `${NPM}\\claude.cmd`,
  'D:\\bin\\claude.exe',
  'claude.cmd',
  'bin\\claude.exe',
];

it.each([
  ['claude', `.;bin;;"${NPM}";D:\\bin`, `${NPM}\\claude.cmd`],
  ['claude', `D:\\bin;${NPM}`, 'D:\\bin\\claude.exe'],
  ['claude.cmd', `D:\\bin;${NPM}`, `${NPM}\\claude.cmd`],
  ['C:/Users/Ann Lee/npm/claude', '', `${NPM}\\claude.cmd`],
  ['claude', '.;bin', undefined],
])('finds %s on the PATH %s', (command, Path, file) => {
  expect(findOnWindows(command, { Path }, (path) => FILES.includes(path))).toBe(file);
});
