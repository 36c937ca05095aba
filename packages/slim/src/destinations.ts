import { memoizeWeakly, portablePath } from '@memfleet/files';
import type { Passage } from '@memfleet/markdown';
import GithubSlugger from 'github-slugger';
import type { Layout } from './layout.ts';
import { inlinePointer, type SlimPointer, whenToReadDocument } from './pointers.ts';
import type { Divided, Section } from './sections.ts';
import type { InstructionSource } from './sources.ts';
import type { Survey } from './survey.ts';

export const anchorsIn = memoizeWeakly(({ all }: Divided): Map<string, Passage> => {
  const slugger = new GithubSlugger();
  return new Map(
    all.filter(({ kind }) => kind === 'heading').map((heading) => [slugger.slug(heading.text), heading]),
  );
});

/** Says which file each heading and document ends up in under a layout, so that links and pointers can lead there. */
export class Destinations {
  /** The pointers that have been worded so far. */
  readonly pointers: SlimPointer[] = [];
  readonly survey: Survey;
  readonly layout: Layout;
  /** The user's wordings, by the file that each pointer names. */
  readonly wordings: Map<string, string>;
  readonly #holders = new Map<Passage, Section>();
  readonly #documents: Map<string, InstructionSource>;

  constructor(survey: Survey, layout: Layout, wordings = new Map<string, string>()) {
    this.survey = survey;
    this.layout = layout;
    this.wordings = wordings;
    this.#documents = new Map([...layout.lifted.keys()].map((source) => [source.path, source]));
    for (const section of survey.sections)
      for (const passage of section.passages)
        if (passage.kind === 'heading') this.#holders.set(passage, section);
    // A heading with only subsections is wherever the first of them is.
    for (const section of survey.sections.filter(({ savedChars }) => savedChars > 0))
      for (const heading of section.headings)
        if (!this.#holders.get(heading)?.savedChars) this.#holders.set(heading, section);
  }

  dividedOf = (source: InstructionSource): Divided => this.survey.sources.get(source) as Divided;
  nameOf = (path: string): string => portablePath(this.survey.fleet.root, path);

  headingAt(path: string, anchor: string): Passage | undefined {
    const source = [...this.survey.sources.keys()].find((one) => one.path === path);
    return source && anchorsIn(this.dividedOf(source)).get(anchor);
  }

  /** The file that has the text below a heading. */
  fileOf(heading: Passage): string {
    const { lifted, places, moves } = this.layout;
    const section = this.#holders.get(heading) as Section;
    const lift = lifted.get(section.source);
    const isExtracted =
      lift && !section.source.isShared && (places.get(section) === 'keep' || section.going.length === 0);
    return isExtracted ? lift.extract : (moves.get(section) ?? section.source.path);
  }

  /** What replaces the import of a file. Undefined if it stays an import. */
  pointerTo(target: string): string | undefined {
    const document = this.#documents.get(target);
    if (!document) return undefined;
    const when = this.whenToRead(target, whenToReadDocument(document, this.dividedOf(document)));
    return inlinePointer(this.survey.fleet, document.home, target, when);
  }

  whenToRead(path: string, usual: string): string {
    const file = this.nameOf(path);
    const when = this.wordings.get(file) ?? usual;
    if (!this.pointers.some((pointer) => pointer.file === file)) this.pointers.push({ file, when });
    return when;
  }
}
