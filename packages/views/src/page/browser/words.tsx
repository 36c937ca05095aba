import type { Sentence } from '../data.ts';

export const Words = ({ of }: { of: Sentence }) => (
  <>{of.map((span) => (typeof span === 'string' ? span : <code key={span.code}>{span.code}</code>))}</>
);
