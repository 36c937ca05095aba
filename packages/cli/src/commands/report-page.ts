import { fchmodSync, fstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { expandHome, shellWord } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import type { Report, Usage } from '@memfleet/report';
import { PAGE_MARK, pageDataOf, toPage } from '@memfleet/views/page';
import { yellow } from '@memfleet/views/text';
import { writeOwnFile } from '../own-file.ts';
import { printAside } from '../terminal/output.ts';

export interface PageFlags {
  demo?: boolean;
  since?: Date;
  out?: string;
  withText?: boolean;
}

const DEFAULT_FILE = 'memfleet-report.html';
const OWNER_ONLY = 0o600;

export function writePage(fleet: Fleet, report: Report, usage: Usage, flags: PageFlags): void {
  // A demo has its own home directory, which commands use only with `--demo`.
  const fleetArgs = flags.demo ? ` --demo ${shellWord(fleet.root)}` : '';
  const page = toPage(pageDataOf(fleet, report, usage, { withText: flags.withText, fleetArgs }));
  if (flags.out || process.stdout.isTTY) {
    const file = resolve(expandHome(flags.out ?? DEFAULT_FILE, fleet.environment.home));
    const mode = flags.withText ? OWNER_ONLY : 0o644;
    writeOwnFile(fleet, { kind: 'memfleet report', flag: '--out', mark: PAGE_MARK, mode }, file, page);
    printAside([`Wrote ${file}. Open it in a browser.`]);
  } else {
    if (flags.withText) closeToOthers(process.stdout.fd);
    process.stdout.write(page);
  }
  if (flags.withText)
    printAside([
      [yellow('warning: '), 'The page holds the text of personal files and memory, so mind where it goes.'],
    ]);
}

/** A shell makes the file of `> page.html` readable by all. */
function closeToOthers(fd: number): void {
  try {
    if (fstatSync(fd).isFile()) fchmodSync(fd, OWNER_ONLY);
  } catch {
    // The file is another user's, or its disk has no modes. The warning is still given.
  }
}
