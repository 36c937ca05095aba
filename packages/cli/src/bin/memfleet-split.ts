#!/usr/bin/env node
import { start } from '../start.ts';

export const done = start(process.argv.slice(2), 'split');
