import { expect, it } from 'vitest';
import { breachesOf } from './layers.ts';

it('lets a package use lower layers', () =>
  expect(breachesOf('split', ['model', 'history', 'base'])).toEqual([]));

it.each([
  ['model', 'split'],
  ['split', 'pointers'],
  ['base', 'model'],
  ['model', 'history'],
])('keeps %s from using %s', (name, used) => {
  expect(breachesOf(name, [used])).toEqual([`${name} may not use ${used}.`]);
});

it('asks for the layer of a new package', () =>
  expect(breachesOf('new', [])).toEqual(['new is in no layer.']));
