import { isAbsolute } from 'node:path';
import { parseStored, toJsonText } from '@memfleet/base/files';
import * as z from 'zod/mini';
import type { Finding } from './finding.ts';
import { bySeverity } from './finding.ts';

/** The findings that a fleet has accepted for now. */
export interface Baseline {
  version: 1;
  /** `file` is only for people. It is left out for a file outside the repo, whose name may be private. */
  findings: (Pick<Finding, 'rule' | 'severity' | 'fingerprint' | 'size'> & { file?: string })[];
}

const schema: z.ZodMiniType<Baseline> = z.lazy(() =>
  z.object({
    version: z.literal(1),
    findings: z.array(
      z.object({
        rule: z.string(),
        file: z.optional(z.string()),
        severity: z.enum(['error', 'warning', 'info']),
        fingerprint: z.string(),
        size: z.optional(z.number()),
      }),
    ),
  }),
);

export const parseBaseline = (file: string, text: string): Baseline =>
  parseStored(
    { name: 'baseline', version: 1, schema, whenDamaged: 'Write it again with --write-baseline.' },
    file,
    text,
  );

export function baselineText(findings: Finding[]): string {
  const entries = findings.map(({ rule, file, severity, fingerprint, size }) => ({
    rule,
    file: isAbsolute(file) ? undefined : file,
    severity,
    fingerprint,
    size,
  }));
  const key = ({ file = '', rule, fingerprint }: Baseline['findings'][number]) =>
    `${file} ${rule} ${fingerprint}`;
  return toJsonText({
    version: 1,
    findings: entries.sort((a, b) => (key(a) < key(b) ? -1 : 1)),
  } satisfies Baseline);
}

/** Whether a finding is in the baseline, and no worse than it was. */
export function coveredBy(baseline: Baseline | undefined): (finding: Finding) => boolean {
  const known = new Map(baseline?.findings.map((entry) => [entry.fingerprint, entry]));
  return (finding) => {
    const entry = baseline && known.get(finding.fingerprint);
    return entry !== undefined && bySeverity(finding, entry) >= 0 && (finding.size ?? 0) <= (entry.size ?? 0);
  };
}
