import { basename, resolve } from 'node:path';
import { expandHome, groupBy } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';
import { PAGE_MARK, toPage } from '@memfleet/page';
import { pictureOf, type Report, type Usage } from '@memfleet/report';
import { addTokens, noTokens } from '@memfleet/transcripts';
import { writeOwnFile } from '../own-file.ts';
import { printAside } from '../terminal/output.ts';

export interface PageFlags {
  since?: Date;
  out?: string;
  withText?: boolean;
}

const DEFAULT_FILE = 'memfleet-report.html';

export function writePage(
  fleet: Fleet,
  { clientVersion, moves }: Report,
  usage: Usage,
  flags: PageFlags,
): void {
  const byDay = groupBy(
    usage.agents.flatMap(({ measured }) => measured.days),
    ({ day }) => day,
  );
  const days = [...byDay].map(([day, own]) => ({
    day,
    tokens: own.reduce((sum, { tokens }) => addTokens(sum, tokens), noTokens()),
  }));
  const page = toPage({
    ...pictureOf(fleet, flags),
    project: basename(fleet.root),
    clientVersion,
    moves: moves.map(({ command, why }) => ({ command, why })),
    usage: { since: usage.since, days },
  });
  if (!flags.out && !process.stdout.isTTY) return void process.stdout.write(page);
  const file = resolve(expandHome(flags.out ?? DEFAULT_FILE, fleet.environment.home));
  writeOwnFile(
    fleet,
    { kind: 'memfleet report', flag: '--out', mark: PAGE_MARK, mode: flags.withText ? 0o600 : 0o644 },
    file,
    page,
  );
  printAside([
    `Wrote ${file}. Open it in a browser.${flags.withText ? ' It holds memory text, so mind where it goes.' : ''}`,
  ]);
}
