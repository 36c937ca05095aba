import { expect, it } from 'vitest';
import { withYamlKey } from './yaml-edit.ts';

it.each([
  ['# only this\n', '# only this\nk: [1]\n'],
  ['# top\na: k # one\n', '# top\nk: [1]\na: k # one\n'],
  ['---\n  a: 1\n  b:\n    k: 2\n', '---\n  k: [1]\n  a: 1\n  b:\n    k: 2\n'],
  ['a:\nk:\n  - x\n  - y: 2\n\n# about b\nb: 2\n', 'a:\nk: [1]\n\n# about b\nb: 2\n'],
  ['\uFEFF# top\r\n"k":\r\n- x\r\n# last\r\n', '\uFEFF# top\r\nk: [1]\r\n# last\r\n'],
  ['k: [x] # why\nb: 2', 'k: [1] # why\nb: 2'],
  ['k:\n  - x', 'k: [1]'],
  ['k:\nb: 2\n', 'k: [1]\nb: 2\n'],
  ['# top\n{ a: 1 } # end', '# top\n{k: [1],  a: 1 } # end'],
  ['{\n  "a": 1,\n  "k": ["x"],\n  "b": {}\n}\n', '{\n  "a": 1,\n  k: [1],\n  "b": {}\n}\n'],
  ['{}', '{k: [1], }'],
])('sets a key in %j, and keeps the rest', (text, expected) => {
  expect(withYamlKey(text, 'k', [1])).toBe(expected);
});
