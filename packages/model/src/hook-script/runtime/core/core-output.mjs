import { pack } from '../pack.mjs';
import { statementsOf } from '../text.mjs';
import { currentCore } from './current.mjs';
import { extractCore } from './extract.mjs';
import { shownBy } from './render.mjs';

/**
 * A group's files, with the core as it would be made today.
 * @param {import('../pack.mjs').Group} group
 * @param {(path: string) => string | undefined} read
 * @param {import('../pack.mjs').Packing} [packing]
 */
export function coreOutput(group, read, packing) {
  const { core } = group;
  const paths = group.files.map(({ path }) => path);
  const texts = new Map(
    paths.map((path) => [path, path === core?.path ? currentCore(core, read) : read(path)]),
  );

  /** @param {import('../pieces.mjs').Piece[]} pieces */
  const firstOf = (pieces) => {
    const rules = ruleStatementsIn(texts);
    return pieces.filter(
      ({ text, depth }) => depth === undefined && statementsOf(text).some((one) => rules.has(one)),
    );
  };
  const originals = paths.flatMap((path) => (path === core?.path ? core.sources : path));
  return pack(group, (path) => texts.get(path), { ...packing, firstOf, originals });
}

/** All that a core of these files could not do without. @param {Map<string, string | undefined>} texts */
function ruleStatementsIn(texts) {
  const sources = [...texts].map(([name, text = '']) => ({ name, text }));
  const { required } = extractCore(sources, 0, { keep: [], drop: [] });
  return new Set([...shownBy(required)].flatMap(({ text }) => statementsOf(text)));
}
