import { expect, it } from 'vitest';
import { chaptersOf } from './chapters.ts';

it.each(['\n', '\r\n'])('starts a chapter at either form of heading, with %j', (ending) => {
  const body =
    'Hi.\n\nShop\n====\n\n## Rules\n\n- One\n---\n\n### Deep\n---\n\nNotes\n---\nText.\n\n```\nNo\n---\n```\n';
  const chapters = chaptersOf(body.replaceAll('\n', ending));
  expect(chapters.map(({ title }) => title)).toEqual(['', 'Shop', 'Rules', 'Notes']);
});
