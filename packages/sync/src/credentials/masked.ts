import { decode, encodingProblem } from '@memfleet/base/files';
// biome-ignore lint/style/noRestrictedImports: this masks what is stored, and no output.
import { findSecretsInEach, maskSecrets } from '@memfleet/base/secrets';
import type { Blobs } from '../git/blobs.ts';

/** Outside UTF-8, each byte is read as one char. Zero bytes are dropped, so that ASCII in UTF-16 is found too. */
const textOf = (bytes: Uint8Array) =>
  encodingProblem(bytes) ? Buffer.from(bytes.filter(Boolean)).toString('latin1') : decode(bytes);

function maskedText(text: string): string {
  const masked = maskSecrets(text);
  // Masking one credential may reveal another, so repeat until none is left.
  return masked === text ? text : maskedText(masked);
}

function maskedBytes(bytes: Uint8Array): Uint8Array {
  const masked = maskedText(textOf(bytes));
  if (!encodingProblem(bytes)) return Buffer.from(masked);
  let at = 0;
  return Uint8Array.from(bytes, (byte) => byte && masked.charCodeAt(at++));
}

/** For each of these loaded blobs that has a credential, the blob with stars in its place. Its lines stay where they are. */
export function maskedBlobs(ids: string[], blobs: Blobs): Map<string, string> {
  const contents = ids.map((id) => blobs.bytes(id) as Uint8Array);
  const found = findSecretsInEach(contents.map(textOf));
  return new Map(
    ids.flatMap((id, at) =>
      found[at]?.length ? [[id, blobs.add(maskedBytes(contents[at] as Uint8Array))]] : [],
    ),
  );
}

/** The paths that have a credential in them. */
export function pathsWithCredentials(paths: string[]): string[] {
  const found = findSecretsInEach(paths.map((path) => path.replaceAll('/', ' ')));
  return paths.filter((_, at) => found[at]?.length);
}

/** Whether a loaded file has a credential, in its text or its name. */
export const hasCredential = (name: string, id: string | undefined, blobs: Blobs): boolean =>
  id !== undefined && maskedBlobs([id], blobs).size + pathsWithCredentials([name]).length > 0;
