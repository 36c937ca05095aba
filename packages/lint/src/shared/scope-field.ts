import { bodyStart } from '@memfleet/base/markdown';

/** `paths:` and everything up to the next key or the closing dashes. The group is the value. */
const FIELD = /^paths[ \t]*:(.*(?:\r?\n(?!---|[\w-]+:).*)*)/m;

/** Finds `paths:` in the frontmatter, even if that is not valid YAML. */
export const scopeFieldIn = (text: string): RegExpExecArray | null =>
  FIELD.exec(text.slice(0, bodyStart(text)));
