import { basename, join } from 'node:path';
import { groupBy, lineEndingOf, portablePath, readExactText, unique, withLineEnding } from '@memfleet/files';
import { emptyStyle, personaIn, withoutPersona, withPersona } from '@memfleet/installer';
import { ancestorsOf, bodyStart, codeSpan, type Passage } from '@memfleet/markdown';
import { ownStyleOf } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import {
  anchorsIn,
  definitionsFor,
  joined,
  linkFrom,
  type Surroundings,
  withFrames,
  wordingFor,
} from './compose.ts';
import { withPassages } from './insert.ts';
import type { Layout } from './layout.ts';
import { globOf, type Place } from './places.ts';
import {
  inlinePointer,
  type Listing,
  type Pointer,
  whenToRead,
  whenToReadDocument,
  withPointers,
} from './pointers.ts';
import type { PlacedFile } from './record.ts';
import { rulesInProse } from './rules.ts';
import type { Divided, Section } from './sections.ts';
import type { Source } from './sources.ts';
import type { Survey } from './survey.ts';
import { linkedAnchors } from './tree.ts';

const MAIN_NOTE =
  '<!-- A hook gives this file to the main agent. Subagents do not get it, so put no hard rule here. -->\n';

const isDecoration = ({ kind }: Passage) => kind === 'comment' || kind === 'divider';

/** Writes a layout to a draft. */
export class Rewrite {
  readonly pointers: Pointer[] = [];
  readonly #draft: Draft;
  readonly #survey: Survey;
  readonly #layout: Layout;
  readonly #wordings: Map<string, string>;
  readonly #around: Surroundings;

  /** `wordings` are the user's, for the pointers to these files. */
  constructor(draft: Draft, survey: Survey, layout: Layout, wordings = new Map<string, string>()) {
    this.#draft = draft;
    this.#survey = survey;
    this.#layout = layout;
    this.#wordings = wordings;
    const holders = new Map(
      survey.sections.flatMap((section) =>
        section.passages
          .filter(({ kind }) => kind === 'heading')
          .map((heading) => [heading, section] as const),
      ),
    );
    // A heading with only subsections is wherever the first of them is.
    for (const section of survey.sections.toReversed())
      for (const heading of section.headings)
        if (section.savedChars > 0 && !holders.get(heading)?.savedChars) holders.set(heading, section);
    const documents = new Map([...layout.lifted.keys()].map((source) => [source.path, source]));
    this.#around = {
      fileOf(heading) {
        const section = holders.get(heading) as Section;
        const lift = layout.lifted.get(section.source);
        const isExtracted =
          lift &&
          !section.source.isShared &&
          (layout.places.get(section) === 'keep' || section.going.length === 0);
        return isExtracted ? lift.extract : (layout.moves.get(section) ?? section.source.path);
      },
      pointerTo: (target) => {
        const document = documents.get(target);
        return (
          document &&
          inlinePointer(
            survey.fleet,
            document.home,
            target,
            this.#when(target, whenToReadDocument(document, this.#divided(document))),
          )
        );
      },
    };
  }

  /** With `inheritedOnly`, it skips the files that do not count against the budget. Gives what the record must list. */
  run(inheritedOnly = false): PlacedFile[] {
    const { moves, lifted, places } = this.#layout;
    for (const source of this.#survey.sources.keys()) if (!lifted.has(source)) this.#cut(source);
    for (const [source, { extract }] of lifted) this.#lift(source, extract);
    for (const [file, sections] of groupBy(moves.keys(), (section) => moves.get(section) as string)) {
      if (inheritedOnly && places.get(sections[0] as Section) !== 'keep') continue;
      for (const [source, own] of groupBy(sections, (section) => section.source))
        this.#add(
          file,
          source,
          own.flatMap((section) => this.#going(section)),
          this.#opening(file, places.get(own[0] as Section) as Place),
        );
    }
    return this.#listFiles();
  }

  #divided = (source: Source) => this.#survey.sources.get(source) as Divided;
  #name = (path: string) => portablePath(this.#survey.fleet.root, path);

  #when(path: string, usual: string): string {
    const [file, when] = [this.#name(path), this.#wordings.get(this.#name(path)) ?? usual];
    if (!this.pointers.some((pointer) => pointer.file === file)) this.pointers.push({ file, when });
    return when;
  }

  /** Text that changes only its channel, or returns to everybody, leaves no rule behind. */
  #movesWhole = (section: Section) =>
    ['keep', section.from].includes(this.#layout.places.get(section) as Place);
  #going = (section: Section) =>
    this.#movesWhole(section)
      ? section.passages.filter((one) => !isDecoration(one) || one !== this.#divided(section.source).all[0])
      : section.going;

  /** What is left of these sections where their readers were, with a note below each copied rule. */
  #remainder(source: Source, file: string, sections: Section[], holderOf: (section: Section) => string) {
    const wordingOf = wordingFor(source, this.#divided(source), file, this.#around);
    const blank = lineEndingOf(source.text).repeat(2);
    const copies = new Map<Passage, string>();
    for (const section of sections) {
      for (const [passage, rule] of section.copies) {
        const isWhole = rule.length === passage.end - passage.start;
        copies.set(
          passage,
          passage.kind === 'code' ? rule : isWhole ? wordingOf(passage) : rulesInProse(wordingOf(passage)),
        );
      }
      const last = section.passages.findLast(
        (passage) =>
          section.copies.has(passage) ||
          (section.copies.size > 0 && passage.kind === 'item' && section.staying.has(passage)),
      );
      if (last)
        copies.set(
          last,
          `${copies.get(last) ?? wordingOf(last)}${blank}_Excerpt from ${codeSpan(basename(holderOf(section)))}._`,
        );
    }
    return {
      passages: sections.flatMap(({ staying, copies: own }) => [...staying, ...own.keys()]),
      wordingOf: (passage: Passage) => copies.get(passage) ?? wordingOf(passage),
    };
  }

  #cut(source: Source): void {
    const { moves } = this.#layout;
    const divided = this.#divided(source);
    const leaving = divided.sections.filter((section) => moves.has(section));
    const losesImport = source.imports.some(({ target }) => this.#around.pointerTo(target, source.path));
    if (leaving.length === 0 && !losesImport) return;

    const rest = this.#remainder(
      source,
      source.path,
      leaving.filter((section) => !this.#movesWhole(section)),
      (section) => moves.get(section) as string,
    );
    const gone = new Set(
      leaving.flatMap((section) =>
        this.#movesWhole(section)
          ? this.#going(section)
          : section.passages.filter((one) => !isDecoration(one)),
      ),
    );
    const emptied = new Set([...gone].flatMap(ancestorsOf));
    const kept = withFrames([
      ...divided.all.filter((passage) => !gone.has(passage) && !emptied.has(passage)),
      ...rest.passages,
      ...(divided.title && !source.placed ? [divided.title] : []),
    ]);
    const signposts = this.#signposts(source, kept);
    const body = joined(
      source,
      divided,
      withFrames([...kept, ...signposts.keys()]),
      (passage) => rest.wordingOf(passage) + (signposts.get(passage) ?? ''),
    );
    const isEmpty = [...kept].every(isDecoration) && signposts.size === 0;
    if (isEmpty && source.placed && !this.#isStyle(source.path)) this.#draft.remove(source.path);
    else this.#replaceBody(source, body);
  }

  #replaceBody(source: Source, body: string): void {
    const { text, path } = source;
    const { all } = this.#divided(source);
    const rest = text.slice(0, all[0]?.start) + body + (body ? text.slice(all.at(-1)?.end) : '');
    this.#write(path, rest);
  }

  #read = (file: string) => {
    const text = readExactText(this.#draft.files, file);
    return text && withoutPersona(text);
  };

  /** A style may hold a persona too, which is `distill`'s. */
  #write(file: string, text: string, mode?: number): void {
    this.#draft.write(file, withPersona(text, personaIn(readExactText(this.#draft.files, file) ?? '')), {
      mode,
    });
  }

  /** A heading that another file links to stays, and says where its text went. */
  #signposts(source: Source, kept: Set<Passage>): Map<Passage, string> {
    const linked = linkedAnchors(this.#survey.fleet);
    const blank = lineEndingOf(source.text).repeat(2);
    return new Map(
      [...anchorsIn(this.#divided(source))]
        .filter(([anchor, heading]) => !kept.has(heading) && linked.has(`${source.path}#${anchor}`))
        .map(([anchor, heading]) => {
          const file = this.#around.fileOf(heading);
          return [
            heading,
            `${blank}_Moved to [${codeSpan(basename(file))}](${linkFrom(source.path, file)}#${anchor})._`,
          ];
        }),
    );
  }

  /** The document stays where it is. What subagents still need goes to a rule file: as a copy, if others read it too. */
  #lift(source: Source, extract: string): void {
    const { places } = this.#layout;
    const divided = this.#divided(source);
    const concerned = divided.sections.filter(
      (section) => source.isShared || !source.placed || places.get(section) !== section.from,
    );
    const whole = concerned
      .filter((section) => places.get(section) === 'keep' && section.savedChars > 0)
      .flatMap(({ passages }) => passages.filter((one) => !isDecoration(one)));
    const partial = concerned.filter((section) => places.get(section) !== 'keep' || section.savedChars === 0);
    const rest = this.#remainder(source, extract, partial, () => source.path);
    const extracted = new Set([...whole, ...rest.passages]);
    const passages = divided.all.filter((passage) => extracted.has(passage));

    if (source.isShared) {
      const note = `<!-- Copied from ${source.name.replaceAll('--', '-')} for subagents. Edit that file, and run \`memfleet slim\`. -->\n`;
      const chosen = withFrames([...passages, ...definitionsFor(source, divided, extracted)]);
      const earlier = readExactText(this.#draft.files, extract);
      const text = `${note}\n${joined(source, divided, chosen, rest.wordingOf)}\n`;
      if (passages.length > 0)
        this.#draft.write(extract, withLineEnding(text, lineEndingOf(earlier ?? source.text)));
      else if (earlier !== undefined) this.#draft.remove(extract);
      return;
    }
    if (passages.length === 0) return;
    this.#add(extract, source, passages, '', rest.wordingOf);
    const copied = new Set(partial.flatMap(({ copies }) => [...copies.keys()]));
    const gone = new Set(passages.filter((passage) => !copied.has(passage)));
    const emptied = new Set([...gone].flatMap(ancestorsOf));
    const left = new Set(divided.all.filter((passage) => !gone.has(passage) && !emptied.has(passage)));
    const kept = withFrames([
      ...left,
      ...definitionsFor(source, divided, left),
      ...(divided.title ? [divided.title] : []),
    ]);
    const signposts = this.#signposts(source, kept);
    const wordingOf = wordingFor(source, divided, source.path, this.#around);
    this.#replaceBody(
      source,
      joined(
        source,
        divided,
        withFrames([...kept, ...signposts.keys()]),
        (passage) => wordingOf(passage) + (signposts.get(passage) ?? ''),
      ),
    );
  }

  #add(
    file: string,
    source: Source,
    passages: Passage[],
    opening: string,
    wordingOf = wordingFor(source, this.#divided(source), file, this.#around),
  ): void {
    const divided = this.#divided(source);
    const text = this.#read(file) ?? withLineEnding(opening, lineEndingOf(source.text));
    const all = unique([...passages, ...definitionsFor(source, divided, new Set(passages))]);
    const mode = this.#survey.fleet.files.stat(source.path)?.mode;
    this.#write(file, withPassages(text, source, divided, all, wordingOf), mode && mode & 0o666);
  }

  #styleOwner = (file: string) => this.#survey.fleet.agents.find((agent) => ownStyleOf(agent).path === file);
  #isStyle = (file: string) => Boolean(this.#styleOwner(file));

  #opening(file: string, place: Place): string {
    const [glob, owner] = [globOf(place), this.#styleOwner(file)];
    if (glob) return `---\npaths:\n  - ${JSON.stringify(glob)}\n---\n`;
    if (owner) return emptyStyle(owner);
    return place === 'main' ? MAIN_NOTE : '';
  }

  #listFiles(): PlacedFile[] {
    const { fleet, record, sections, sources } = this.#survey;
    const { moves, lifted, places } = this.#layout;
    const files = new Map(record.files.map((file) => [file.path, file]));
    for (const [source, { place, extract }] of lifted) {
      const copied = this.#divided(source).sections.filter(
        (section) => places.get(section) === 'keep' && section.savedChars > 0,
      );
      files.set(source.name, {
        path: source.name,
        place,
        home: this.#name(source.home),
        extract: this.#name(extract),
        copied: source.isShared ? copied.map(({ id }) => id) : undefined,
      });
    }

    const outside = sections.filter((section) => !lifted.has(section.source) && section.savedChars > 0);
    const after = groupBy(
      outside.filter(
        (section) => places.get(section) !== 'keep' && (moves.has(section) || section.from !== 'keep'),
      ),
      (section) => moves.get(section) ?? section.source.path,
    );
    const changed = unique(
      [...moves].flatMap(([section, file]) => [
        ...(section.from === 'keep' ? [] : [section.source.path]),
        ...(places.get(section) === 'keep' ? [] : [file]),
      ]),
    );
    const listings = unique([
      ...changed,
      ...[...this.#wordings.keys()].map((name) => join(fleet.root, name)).filter((path) => after.has(path)),
    ]).map((path) => {
      const earlier = [...sources.keys()].find((source) => source.path === path);
      const own = after.get(path) ?? [];
      const first = own[0] ?? [...moves].find(([, file]) => file === path)?.[0];
      const [home, place] = [
        (earlier?.home ?? first?.source.home) as string,
        (earlier?.placed?.place ?? (first && places.get(first))) as Place,
      ];
      const text = this.#read(path) ?? '';
      const remains = own.length > 0 || text.slice(bodyStart(text)).trim() !== '';
      if (remains) files.set(this.#name(path), { path: this.#name(path), place, home: this.#name(home) });
      else files.delete(this.#name(path));
      const isReworded = this.#wordings.has(this.#name(path));
      const formerWhen =
        earlier && !isReworded ? whenToRead(outside.filter(({ source }) => source === earlier)) : undefined;
      return { path, home, place, formerWhen, when: remains ? this.#when(path, whenToRead(own)) : undefined };
    });
    for (const [home, own] of groupBy<Listing & { home: string }, string>(
      listings,
      (listing) => listing.home,
    ))
      this.#draft.write(home, withPointers(fleet, home, readExactText(this.#draft.files, home) ?? '', own));
    return [...files.values()];
  }
}
