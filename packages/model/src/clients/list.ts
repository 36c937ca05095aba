import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import type { ClientDescriptor } from './descriptor.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';

export const OTHER_CLIENTS = [codex, gemini, opencode, copilot];

export const CLIENTS: ClientDescriptor[] = [claude, ...OTHER_CLIENTS];
