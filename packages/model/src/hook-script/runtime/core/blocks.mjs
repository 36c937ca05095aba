const STEP_NUMBER = /^[\s*_]*(?:(\d+)[.)][\s*_]|(?:step|phase|шаг|paso|schritt|étape|ステップ|步骤) ?(\d+))/i;

/** The number of the step that a text or a heading starts with. @param {string} text */
export function stepNumberOf(text) {
  const [, listed, named] = STEP_NUMBER.exec(text) ?? [];
  return { number: Number(listed ?? named), isNamed: named !== undefined };
}

/**
 * Sets the `block` of each row of a table, and of each of a run of steps with all that stands between them.
 * @param {import('./excerpts.mjs').Excerpt[]} excerpts Of one source.
 */
export function joinBlocks(excerpts) {
  /** @type {{ start: number, end: number }[]} */
  const runs = [];
  /** @type {{ start: number, end: number } | undefined} */
  let steps;
  let lastNumber = 0;
  for (const [index, excerpt] of excerpts.entries()) {
    const before = excerpts[index - 1];
    if (before?.headings !== excerpt.headings) steps = undefined;
    if (excerpt.kind === 'row' && before?.block && before.piece.text.startsWith('|'))
      excerpt.block = before.block;
    else if (excerpt.kind === 'row' || excerpt.kind === 'table-head') excerpt.block = [];
    excerpt.block?.push(excerpt);

    const isSamePiece = before?.piece === excerpt.piece;
    const isNext = steps?.end === index;
    const { number } = stepNumberOf(excerpt.text);
    if (Number.isNaN(number) || isSamePiece) {
      if (steps && isNext && (isSamePiece || excerpt.kind === 'code')) steps.end++;
      continue;
    }
    if (steps && (isNext || number === lastNumber + 1)) steps.end = index + 1;
    else {
      steps = { start: index, end: index + 1 };
      runs.push(steps);
    }
    lastNumber = number;
  }
  for (const { start, end } of runs) {
    const block = excerpts.slice(start, end);
    for (const excerpt of block) excerpt.block = block;
  }
}
