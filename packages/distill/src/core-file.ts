import { join } from 'node:path';
import { type FileView, fingerprint, readText, refuseNewerFormat, unique } from '@memfleet/base/files';
import { type CoreSource, type HookSite, parseCore, type StoredCore } from '@memfleet/model/hook-script';

const FORMAT = 2;

export const corePath = (site: HookSite): string => join(site.dir, 'core.md');

/** The hook leaves the frontmatter out, so the bookkeeping costs the agent nothing. */
export function coreFileText(
  body: string,
  sources: CoreSource[],
  taken: string[] = [],
  checksum = fingerprint(body),
): string {
  return [
    '---',
    '# Written by `memfleet distill`. If you edit the text below, later runs leave it alone.',
    `memfleet: ${FORMAT}`,
    `checksum: "${checksum}"`,
    'sources:',
    ...sources.map(({ name, text }) => `  ${JSON.stringify(name)}: "${fingerprint(text)}"`),
    `taken: "${unique(taken).join(' ')}"`,
    '---',
    body,
  ].join('\n');
}

export function readCore(files: FileView, site: HookSite): StoredCore | undefined {
  const text = readText(files, corePath(site));
  const core = text === undefined ? undefined : parseCore(text);
  refuseNewerFormat(corePath(site), core?.format, FORMAT);
  return core;
}
