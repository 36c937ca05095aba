import { formatNumber } from '@memfleet/base/files';
import type { Amount } from '@memfleet/report';

/** `+?` marks a sum that leaves out something of unknown size. */
export const formatChars = ({ chars, unknown }: Amount): string =>
  `${formatNumber(chars)}${unknown > 0 ? '+?' : ''}`;

export const UNKNOWN_LEGEND =
  '+? leaves out something of unknown size, such as a hook or an MCP server that only `memfleet probe` can measure.';
