import { describe, expect, it } from 'vitest';
import { withField, withListItem, withoutField, withoutListItems } from './definition-fields.ts';

describe.each([
  ['a clean file', (text: string) => text],
  ['CRLF and a BOM', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('in %s', (_, saved) => {
  const file = (fields: string) =>
    saved(`---\nname: w\ndescription: |\n  tools: Skill\n${fields}\n---\ntools: Skill\n---\n`);

  it.each([
    ['tools: Skill, Read', 'tools: Read'],
    ['tools: Read,Skill,Grep', 'tools: Read,Grep'],
    ['tools: Read Skill # no Skill', 'tools: Read # no Skill'],
    ['tools: Bash(a, Skill), Skill', 'tools: Bash(a, Skill)'],
    ['"tools" : "Skill, Read, Skill"', '"tools" : "Read"'],
    ['tools: ["Skill", \'Read\', "Skill"]', "tools: ['Read']"],
    ['tools: [ Read, Skill ]', 'tools: [ Read ]'],
    ['tools: [\n  "Skill", # why\n  "Read",\n]', 'tools: [\n  "Read",\n]'],
    ['tools: [Skill,\n  Read]', 'tools: [\n  Read]'],
    ['tools: Read, Skill,\n  Grep', 'tools: Read,\n  Grep'],
    ['tools: >-\n  Read,\n  Skill', 'tools: >-\n  Read,'],
    ['tools:\n- Read\n\n# Skill\n- "Skill"\nskills:\n- Skill', 'tools:\n- Read\n\n# Skill\nskills:\n- Skill'],
    ['tools: Skill\ntools: Read, Skill', 'tools: Skill\ntools: Read'],
  ])('takes an item out of %j', (before, after) => {
    expect(withoutListItems(file(before), 'tools', (name) => name === 'Skill')).toBe(file(after));
  });

  it.each([
    ['model: opus', 'model: opus\ntools: Skill'],
    ['tools:\nmodel: opus', 'tools: Skill\nmodel: opus'],
    ['tools: [] # none', 'tools: Skill # none'],
    ['tools: Read # why', 'tools: Read, Skill # why'],
    ['tools: "Read"', 'tools: "Read, Skill"'],
    ['tools: ["Bash(git add:*)"]', 'tools: ["Bash(git add:*)", Skill]'],
    ['tools:\n  - "Read" # why\nmodel: opus', 'tools:\n  - "Read" # why\n  - Skill\nmodel: opus'],
  ])('adds an item to %j', (before, after) => {
    expect(withListItem(file(before), 'tools', 'Skill')).toBe(file(after));
  });

  it('sets a field, also where dashes within a line close the frontmatter', () => {
    expect(withField(file('a: false # why'), 'a', 'true')).toBe(file('a: true # why'));
    expect(withField(saved('---\nname: w --- x\n---\n'), 'a', 'true')).toBe(
      saved('---\na: true\nname: w --- x\n---\n'),
    );
  });

  it('removes each field of a key, and no other', () => {
    expect(withoutField(file('memory: user\nmemoryX: 1\n# Why.\nmemory:\n  local'), 'memory')).toBe(
      file('memoryX: 1\n# Why.'),
    );
  });
});
