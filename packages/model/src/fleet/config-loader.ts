import { extname } from 'node:path';
import { cosmiconfig } from '@memfleet/base/lazy';

/**
 * Only cosmiconfig's data loaders are used: its explorer first runs any `.config/config.js` in the working directory,
 * and lint must be safe on a stranger's pull request.
 */
export const parseConfigText = (file: string, text: string): unknown =>
  cosmiconfig().defaultLoadersSync[extname(file) as '.json' | '.yaml' | '.yml'](file, text);
