import { memoizeWeakly } from '@memfleet/base/files';
import { isLeadIn, type Part, partsBelow } from './tree.ts';

const isListed = ({ kind }: Part) => kind === 'item' || kind === 'row';
/** Dividers and tags, which slim moved or left behind regardless of their headings. */
const isMarkup = ({ kind, text }: Part) => kind === 'divider' || (kind !== 'heading' && text.startsWith('<'));

const tokensOf = memoizeWeakly(
  (part: Part) =>
    new Set(
      part.kind === 'heading'
        ? partsBelow(part).map(({ key }) => key)
        : part.key.toLowerCase().match(/\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana}|[\p{L}\p{N}]+/gu),
    ),
);
/** The share of a passage's words, or of a section's passages, that the other has too. */
const shareIn = (other: Part, part: Part) =>
  [...tokensOf(part)].filter((token) => tokensOf(other).has(token)).length / (tokensOf(part).size || 1);

const best = (parts: Part[], scoreOf: (part: Part) => number) =>
  parts.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];

/** The passage among `others` that `part` most likely rewords, in whole or in part. */
export const mostAlike = (part: Part, others: Part[], least = 0.5): Part | undefined =>
  best(
    others.filter((other) => other.kind === part.kind && shareIn(other, part) > least),
    (other) => shareIn(other, part) + shareIn(part, other),
  );

const indexOf = (part: Part) => part.parent?.children.indexOf(part) ?? 0;

/**
 * Merges one of today's files into the files that its text came from. A passage that those files have under the same
 * heading is marked as present. Any other is added beside its neighbours, or else to the first file. Returns the parts
 * that were matched or added.
 */
export function weave(piece: Part, files: Part[]): Set<Part> {
  const taken = new Set<Part>();
  // slim put the text of a file with no title under whichever heading came last.
  const tops = piece.file === files[0]?.file ? [] : files.flatMap(({ children }) => children);
  const markup = files.flatMap(partsBelow).filter(isMarkup);
  const take = (part: Part, { gaps } = part) =>
    taken.add(Object.assign(part, { isPresent: true, gaps: new Map([...gaps, ...part.gaps]) }));
  const insert = (part: Part, parent: Part, at: number) => {
    parent.children.splice(at, 0, Object.assign(part, { parent, children: [] }));
    take(part);
  };
  const candidatesFor = (part: Part, hosts: Part[], after?: Part) => {
    // An item that was moved from "Allowed:" to "Forbidden:" is another item.
    const fits = (one: Part) =>
      one.key === part.key &&
      !taken.has(one) &&
      (!one.leadIn || !part.leadIn || one.leadIn.key === part.leadIn.key);
    const isInOrder = (one: Part) => !after || one.parent !== after.parent || indexOf(one) > indexOf(after);
    return (
      [hosts.flatMap(({ children }) => children), tops]
        .map((some) => some.filter((one) => fits(one) && isInOrder(one)))
        .find(({ length }) => length > 0) ?? markup.filter((one) => fits(one) && !one.isPresent)
    );
  };

  function mergePassages(passages: Part[], hosts: [Part, ...Part[]]): void {
    const matches = new Map<Part | undefined, Part>();
    let last: Part | undefined;
    const remaining = passages.filter((part, index) => {
      const sameNeighbours = (one: Part) =>
        [-1, 1].filter(
          (step) => one.parent?.children[indexOf(one) + step]?.key === passages[index + step]?.key,
        ).length;
      const match = best(
        candidatesFor(part, hosts, last),
        (one) => sameNeighbours(one) + (one.isPresent ? 0 : 0.5),
      );
      if (!match) return true;
      take(match, part);
      if (isMarkup(match) && match.parent !== hosts[0]) return false;
      take(match.parent as Part);
      last = match;
      return matches.set(part, match);
    });

    last = undefined;
    for (const [index, part] of remaining.entries()) {
      if (!matches.has(part)) {
        const parent: Part = last?.parent ?? hosts[0];
        const from = last ? indexOf(last) + 1 : 0;
        const rest = parent.children.slice(from);
        const end = rest.findIndex((one) => one.kind === 'heading' || taken.has(one));
        const gap = end === -1 ? rest : rest.slice(0, end);
        const next = remaining.slice(index + 1).find((one) => matches.has(one) || !isListed(one));
        insert(part, parent, from + offsetIn(gap, part, last, next && matches.get(next)));
      }
      last = matches.get(part) ?? part;
    }
  }

  /** A section can have several hosts, since slim merged the sections of one name. */
  function merge(parts: Part[], hosts: [Part, ...Part[]]): void {
    const [host] = hosts;
    const headings = parts.filter(({ kind }) => kind === 'heading');
    mergePassages(
      parts.filter(({ kind }) => kind !== 'heading'),
      hosts,
    );
    for (const [index, heading] of headings.entries()) {
      const { children, text, references, file } = heading;
      const same = candidatesFor(heading, hosts);
      let match = best(same, (one) => shareIn(one, heading) + (one.isPresent ? 0 : 0.01));
      if (!match) {
        const isFormer = (one: Part) => one.isOriginal && !headings.some(({ key }) => key === one.key);
        const former = mostAlike(heading, [...host.children, ...tops].filter(isFormer));
        const next = headings
          .slice(index)
          .flatMap((one) => candidatesFor(one, [host]))
          .find(({ parent }) => parent === host);
        // A file has one title, so a new one replaces the old. Any other renamed section follows what is left of it.
        if (former?.text.startsWith('# ') && text.startsWith('# ') && !taken.has(former))
          match = Object.assign(former, { text, references, file, isOriginal: false });
        else if (former) insert(heading, former.parent as Part, indexOf(former) + 1);
        else insert(heading, host, next ? indexOf(next) : host.children.length);
      }
      take(match ?? heading, heading);
      merge(children, [match ?? heading, ...same.filter((one) => one !== match)]);
    }
  }
  merge(piece.children, [files[0] as Part]);
  return taken;
}

/** Where a new passage goes in `gap`, the other files' passages between its neighbours. Lists stay in one piece. */
function offsetIn(gap: Part[], part: Part, last: Part | undefined, next: Part | undefined): number {
  const followsNewLeadIn = last && isLeadIn(last) && !last.isOriginal && last.file === part.file;
  if (followsNewLeadIn) return 0;
  const former = mostAlike(
    part,
    gap.filter(({ isOriginal }) => isOriginal),
  );
  if (former) return gap.indexOf(former) + 1;
  if (last && (isListed(last) || isLeadIn(last)) && !(isLeadIn(part) && next))
    return [...gap, part].findIndex((one) => !isListed(one) || one.kind === part.kind);
  return next && isListed(next) && (isListed(part) || isLeadIn(part)) ? gap.length : 0;
}
