import { MemfleetError } from './errors.ts';
import { withoutBom } from './text.ts';

/** Throws for a file written by a later memfleet, which this version could misread. */
export function refuseNewerFormat(file: string, version: unknown, newestKnown: number): void {
  if (typeof version !== 'number' || version <= newestKnown) return;
  throw new MemfleetError(
    `written in format ${version}, and this memfleet reads up to format ${newestKnown}`,
    {
      code: 'newer-format',
      file,
      nextStep: 'Upgrade memfleet.',
    },
  );
}

interface StoredFormat<Value> {
  /** What error messages call the file. */
  name: string;
  version: number;
  schema: Validator<Value>;
  whenDamaged: string;
}

/** Reads one of memfleet's own JSON files. */
export function parseStored<Value>(format: StoredFormat<Value>, file: string, text: string): Value {
  const damaged = (cause: string) =>
    new MemfleetError(`not a valid ${format.name}: ${cause}`, {
      code: 'damaged-file',
      file,
      nextStep: format.whenDamaged,
    });
  let data: { version?: unknown } | null;
  try {
    data = JSON.parse(withoutBom(text));
  } catch (error) {
    throw damaged((error as Error).message);
  }
  refuseNewerFormat(file, data?.version, format.version);
  const result = format.schema.safeParse(data);
  if (result.success) return result.data;
  throw damaged(`"${result.error.issues[0]?.path.join('.')}" is missing or has a wrong value`);
}

export const toJsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The part of a zod schema that is used here, so that the published types do not depend on zod. */
interface Validator<Value> {
  safeParse(
    data: unknown,
  ): { success: true; data: Value } | { success: false; error: { issues: { path: PropertyKey[] }[] } };
}

/** The default name of lint's baseline file, in the repo's root. */
export const BASELINE_NAME = '.memfleet-baseline.json';
