import { join } from 'node:path';
import { isInside, lineAt, listOf, textsOf } from '@memfleet/base/files';
import { ignoredAmong } from '@memfleet/base/git';
import { fieldsAsRead } from '@memfleet/base/markdown';
import { type Source, wordsFor } from '@memfleet/instructions';
import { type Fleet, SKILL_FILE } from '@memfleet/model';
import { escapeGlob, globsIn } from '@memfleet/slim';
import type { Problem, Rule } from '../rule.ts';
import { whyItMayExistElsewhere } from '../shared/absence.ts';
import { hasMatch, stemOf } from '../shared/globs.ts';
import { scopeFieldIn } from '../shared/scope-field.ts';
import { followRename, respelled } from '../shared/stale/follow.ts';
import { staleReferencesIn } from '../shared/stale/paths.ts';
import { sourcesIn } from '../shared/stale/survey.ts';

const scopedTo = (glob: string) => ({
  '.claude/rules/api.md': `---\npaths: ${glob}\n---\nValidate all input.\n`,
  'server/api/users.ts': '',
});

export const pathsUnmatched: Rule = {
  id: 'paths-unmatched',
  summary: 'A glob in the `paths:` of a rule or a skill matches no file.',
  explanation:
    'Globs are read as the client reads them, like lines of a .gitignore, against the files that exist. A warning if no glob has a match, since the rule then never loads, or if git shows that the folder has gone. `--fix` follows a plain rename. It is info if another glob has a match. A glob for ignored files raises nothing.',
  check(_, fleet) {
    const scopes = sourcesIn(fleet).flatMap((source) => scopeOf(fleet, source) ?? []);
    // git's answers are cached, so asking about all globs at once saves a run of git for each.
    ignoredAmong(
      fleet,
      scopes.flatMap(({ source, unmatched }) => unmatched.map((glob) => pathLike(source, glob))),
    );
    return scopes.flatMap((scope) => problemsIn(fleet, scope));
  },
  examples: () => ({ bad: scopedTo('src/api/**'), good: scopedTo('server/api/**') }),
};

const pathLike = ({ dir }: Source, glob: string) => join(dir, glob.replace(/\*+/g, '_'));

/** The `paths:` of a rule or a skill. */
interface Scope {
  source: Source;
  /** The field's offset. */
  start: number;
  selecting: string[];
  unmatched: string[];
}

function scopeOf(fleet: Fleet, source: Source): Scope | undefined {
  const { file, text, dir } = source;
  const isSkill = source.kind === 'skill' && file.endsWith(SKILL_FILE);
  const field = isSkill || source.isRule ? scopeFieldIn(text) : null;
  if (!field) return undefined;
  const globs = textsOf(fieldsAsRead(text)?.paths).flatMap(globsIn).filter(Boolean);
  const exceptions = globs.filter((glob) => glob.startsWith('!'));
  const selecting = globs.filter((glob) => !exceptions.includes(glob));
  const unmatched = (selecting.length > 0 ? selecting : exceptions).filter(
    (glob) =>
      !hasMatch(
        fleet,
        dir,
        glob,
        globs.slice(globs.indexOf(glob)).filter((one) => one === glob || exceptions.includes(one)),
      ),
  );
  return { source, start: field.index, selecting, unmatched };
}

function problemsIn(fleet: Fleet, { source, start, selecting, unmatched }: Scope): Problem[] {
  const { file, text, dir, agents } = source;
  const dead = unmatched.filter((glob) => !whyItMayExistElsewhere(fleet, pathLike(source, glob)));
  const neverLoads = dead.length >= selecting.length;
  const effect = neverLoads
    ? `This ${source.kind === 'skill' ? 'skill is never listed' : 'rule never loads'}: `
    : 'In "paths", ';
  const lineOf = (glob: string) => lineAt(text, Math.max(start, text.indexOf(glob, start)));

  const moves = staleReferencesIn(fleet).filter((one) => one.source === source && one.role === 'scope');
  const moveOf = (glob: string) => moves.find(({ target }) => isInside(target, join(dir, stemOf(glob))));
  const problems = moves.flatMap((move): Problem[] => {
    const { departure, mention, line } = move;
    const own = dead.filter((glob) => moveOf(glob) === move);
    if (!departure || own.length === 0) return [];
    const message = `${effect}${saying(own)}, since ${mention.path} was ${wordsFor(fleet, departure)}.`;
    const fix = departure.to
      ? `Write ${respelled(fleet, move, departure.to)} for ${mention.path}.`
      : 'Correct the glob, or remove it.';
    return [
      {
        agents,
        severity: 'warning',
        file,
        line,
        subject: mention.path,
        message,
        fix,
        autofix: followRename(fleet, move),
      },
    ];
  });
  const rest = dead.filter((glob) => !moveOf(glob));
  if (rest.length === 0) return problems;
  const spelling = rest
    .map((glob) => escapeGlob(glob.replace(/^\.\//, '')))
    .find((glob) => !rest.includes(glob) && hasMatch(fleet, dir, glob));
  return problems.concat({
    agents,
    severity: neverLoads ? 'warning' : 'info',
    file,
    line: lineOf(rest[0] as string),
    message: `${effect}${saying(rest)}.`,
    fix: spelling
      ? `Write ${spelling}`
      : `Name files that exist, as in a .gitignore, or remove the ${neverLoads ? 'file' : 'glob'}.`,
    size: rest.length,
  });
}

const saying = (globs: string[]) =>
  `${listOf(
    globs.map((glob) => `"${glob}"`),
    3,
  )} ${globs.length > 1 ? 'match' : 'matches'} no file`;
