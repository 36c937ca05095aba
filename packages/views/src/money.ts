import { excerpt } from '@memfleet/base/files';
import { CHANNELS } from '@memfleet/model';
import type { Origin, ReceiptRow } from '@memfleet/report';

const DOLLARS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });
const CENTS = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  minimumSignificantDigits: 2,
  maximumSignificantDigits: 2,
});

/** An amount below ten cents keeps two digits, so that it never reads as nothing. */
export const formatMoney = (usd: number | null): string =>
  usd === null ? '?' : (usd > 0 && usd < 0.095 ? CENTS : DOLLARS).format(usd);

export const formatShare = (share: number): string =>
  share > 0 && share < 0.0005 ? '<0.1%' : `${(share * 100).toFixed(1)}%`;

export const VERDICTS: Record<ReceiptRow['verdict'], string> = {
  cheaper: 'cheaper',
  dearer: 'dearer',
  unclear: 'no clear difference',
  'too-few': 'too few spawns to tell',
};

export function originLabel({ channel, path, section }: Origin, show: (path: string) => string): string {
  const { label, holds, arrivesAs } = CHANNELS[channel];
  if (holds === 'index' && arrivesAs === 'file') return `${label} index`;
  if (channel === 'memory-instructions')
    return `the client's text for memory:${path ? ` in ${show(path)}` : ''}`;
  const source = [arrivesAs === 'file' ? undefined : label, path && show(path)].filter(Boolean).join(': ');
  return section ? `${source} › ${excerpt(section, 40)}` : source;
}
