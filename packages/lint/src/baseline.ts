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

/** Its finding is about a total, and sits at the largest part, which may change although nothing has grown. */
const MAY_MOVE = 'inherited-budget';

/** The findings that are in the baseline, and no worse than they were. */
export function coveredBy(baseline: Baseline | undefined, findings: Finding[]): Set<Finding> {
  if (!baseline) return new Set();
  const known = new Map(baseline.findings.map((entry) => [entry.fingerprint, entry]));
  const present = new Set(findings.map(({ fingerprint }) => fingerprint));
  const vacant = new Set(
    baseline.findings.filter(({ rule, fingerprint }) => rule === MAY_MOVE && !present.has(fingerprint)),
  );
  return new Set(
    findings.filter((finding) => {
      const covers = (entry: Baseline['findings'][number]) =>
        entry.rule === finding.rule &&
        bySeverity(finding, entry) >= 0 &&
        (finding.size ?? 0) <= (entry.size ?? 0);
      const entry = known.get(finding.fingerprint);
      return entry ? covers(entry) : [...vacant].some((one) => covers(one) && vacant.delete(one));
    }),
  );
}
