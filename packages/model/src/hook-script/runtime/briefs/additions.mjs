import { join, relative, sep } from 'node:path';
import { sectionsIn } from '../sections.mjs';
import { dirsUpFrom, headOf, isBelow, loadedFiles } from './files.mjs';
import { BRIEF_START, copiesIn, hashOfOwn, rowsIn, shortHash } from './stored.mjs';

/** Claude Code replaces a hook's output with a stub past 10,000 chars. The rest is for a part's first and last lines. */
const ROOM = 9_000;

/** @param {import('../sections.mjs').TextSection} section */
const firstLineOf = ({ text }) => text.split('\n')[0] ?? '';

/**
 * The texts of some sections, under the headings that give them their scope.
 * @param {import('../sections.mjs').TextSection[]} all @param {import('../sections.mjs').TextSection[]} some
 */
export const withHeadings = (all, some) =>
  all.flatMap((section, at) => {
    const end = all.findIndex(({ depth }, index) => index > at && depth <= section.depth);
    const below = section.depth ? all.slice(at + 1, end < 0 ? undefined : end) : [];
    if (some.includes(section)) return section.text;
    return below.some((one) => some.includes(one)) ? firstLineOf(section) : [];
  });

/**
 * What a subagent's brief lacks today, by file. Undefined for a subagent that has no brief.
 * @param {import('./files.mjs').Session} session @param {string} type
 */
export function additionsFor(session, type) {
  const { root, launchDir, read, markdownIn, realPath } = session;
  /** @param {string} path */
  const nameOf = (path) => (isBelow(root, path) ? relative(root, path) : path).replaceAll(sep, '/');
  const rows = rowsIn(read(join(root, '.claude/memfleet/briefs.txt')));
  const path = dirsUpFrom(launchDir)
    .flatMap((dir) => (dir === root || isBelow(root, dir) ? markdownIn(join(dir, '.claude/agents')) : []))
    .find((one) => /^name:\s*["']?(.*?)["']?\s*(?: #.*)?$/m.exec(headOf(read(one)))?.[1] === type);
  const definition = path ? read(path) : '';
  const listed = rows.filter(([, name]) => path && name === nameOf(path));
  const isBriefed = BRIEF_START.test(definition) || listed.length > 0;
  if (!isBriefed || !/omitClaudeMd\W*true/.test(headOf(definition))) return undefined;

  const copies = copiesIn(definition);
  const known = new Set(rows.map(([hash]) => hash));
  const spared = rows.filter(([, from = '']) => from === '*' || from.split(',').includes(type));
  // With other tools or another prompt, a subagent may need what slim left out by its own judgement.
  const isAsJudged = listed.some(([, , hash]) => !hash || hash === hashOfOwn(definition));
  const copied = [...copies.keys()].map((name) => realPath(join(root, name)));
  return [...new Set([...loadedFiles(session), ...copied.filter((one) => isBelow(root, one))])].map(
    (file) => {
      const name = nameOf(file);
      const copy = copies.get(name) ?? '';
      const [now, before] = [sectionsIn(read(file)), sectionsIn(copy)];
      const lacking = now.filter(
        ({ text, heading }) =>
          !spared.some(
            ([hash]) => (isAsJudged && hash === shortHash(text)) || hash === shortHash(`${name}#${heading}`),
          ) && !(known.has(shortHash(text)) ? copy.includes(text) : before.some((old) => old.text === text)),
      );
      const texts = withHeadings(now, lacking);
      const gone = before.map(firstLineOf).filter((line) => !read(file).includes(line));
      if (gone.length > 0) texts.push(`(Withdrawn, so ignore in your brief: ${gone.join('; ')})`);
      // The client imports only some kinds of file, so any that is not plainly text is named and not printed.
      const isText = /(?:\/|^)\.?[^./]+$|\.(?:md|txt|json|ya?ml|toml)$/i.test(name);
      return { name, texts: isText || texts.length === 0 ? texts : ['(Imported. Read it if it is text.)'] };
    },
  );
}

/**
 * What each of the hooks tells the subagent. They arrive in any order, so each part names its files.
 * @param {NonNullable<ReturnType<typeof additionsFor>>} additions @param {number} hooks
 */
export function partsFor(additions, hooks) {
  /** @type {{ text: string, names: string[] }[]} */
  const parts = [];
  for (const { name, texts } of additions) {
    // A section that is too long for one hook is cut at the end of a line, where it has one.
    for (const piece of texts.flatMap(
      (text) => text.match(/[\s\S]{1,8000}(?:$|\n)|[\s\S]{1,4000}/gu) ?? [],
    )) {
      let part = parts.at(-1);
      if (!part || part.text.length + name.length + piece.length > ROOM) {
        part = { text: '', names: [] };
        parts.push(part);
      }
      part.text += `${part.names.includes(name) ? '' : `\n\nFrom ${name}:`}\n\n${piece}`;
      part.names.push(name);
    }
  }
  if (parts.length === 0) return ['Brief check: your brief is complete.'];
  const unsent = [...new Set(parts.slice(hooks).flatMap(({ names }) => names))].join(', ').slice(0, 700);
  return parts.slice(0, hooks).map(({ text }, index) => {
    const rest = unsent && index === 0 ? ` More did not fit, so first read ${unsent}.` : '';
    return `Brief check: follow these instructions too. Each replaces its older version in your brief.${rest}${text}`;
  });
}

/** @param {string | undefined} part */
export const answerWith = (part) =>
  part
    ? JSON.stringify({ hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: part } })
    : '';
