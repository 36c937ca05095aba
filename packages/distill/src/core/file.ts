import { type FileView, fingerprint, isRecord, readText, refuseNewerFormat } from '@memfleet/files';
import { frontmatterOf } from '@memfleet/markdown';
import type { CoreSource } from './extract.ts';

export const CORE_NAME = 'core.md';
const FORMAT = 1;
const FRONTMATTER = /^\uFEFF?---\r?\n[\s\S]*?\n---\r?\n/;

export interface StoredCore {
  /** The fingerprint of each source when the core was made. */
  sources: Record<string, unknown>;
  isHandEdited: boolean;
}

/** The hook leaves the frontmatter out, so the bookkeeping costs the agent nothing. */
export function coreFileText(core: string, sources: CoreSource[]): string {
  const body = `${core}\n`;
  const hashes = sources.map(({ name, text }) => `  ${JSON.stringify(name)}: "${fingerprint(text)}"\n`);
  return `---\n# Written by \`memfleet distill\`. If you edit the text below, later runs leave it alone.\nmemfleet: ${FORMAT}\nchecksum: "${fingerprint(body)}"\nsources:\n${hashes.join('')}---\n${body}`;
}

export function readCore(files: FileView, path: string): StoredCore | undefined {
  const text = readText(files, path);
  if (text === undefined) return undefined;
  const { memfleet, checksum, sources } = frontmatterOf(text);
  refuseNewerFormat(path, memfleet, FORMAT);
  return {
    sources: isRecord(sources) ? sources : {},
    isHandEdited: checksum !== fingerprint(text.replace(FRONTMATTER, '')),
  };
}

/** The sources whose text is not what the core was made from. */
export function changedSources(core: StoredCore, sources: CoreSource[]): string[] {
  return sources.filter(({ name, text }) => core.sources[name] !== fingerprint(text)).map(({ name }) => name);
}
