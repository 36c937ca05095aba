import { formatNumber } from '@memfleet/base/files';
import type { Amount, Money } from '@memfleet/report';
import { formatChars } from '../amounts.ts';
import { formatMoney, formatShare } from '../money.ts';
import type { Cell, Sentence } from './data.ts';

const cellOf =
  (format: (value: number) => string) =>
  (value: number | null | undefined): Cell =>
    value === null || value === undefined ? { text: '?', value: null } : { text: format(value), value };

export const count = cellOf(formatNumber);
export const estimate = cellOf((value) => `~${formatNumber(value)}`);
export const chars = (amount: Amount): Cell => ({ text: formatChars(amount), value: amount.chars });

/** `mark` is `~` for an estimate. */
export const cost = ({ usd }: Pick<Money, 'usd'>, mark = ''): Cell =>
  cellOf((value) => mark + formatMoney(value))(usd);
export const share = (money: Money): Cell => ({ text: formatShare(money.share), value: money.share });

const DATE = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeZone: 'UTC' });
export const dateOf = (time: string): string => DATE.format(new Date(time));

/** For a figure that a row cannot have, such as the spawns of a main thread. */
export const BLANK: Cell = { text: '', value: null };

/** Backticks set code apart, as they do in the terminal's sentences. */
export const sentence = (text: string): Sentence =>
  text.split(/`([^`]+)`/).map((span, index) => (index % 2 ? { code: span } : span));
