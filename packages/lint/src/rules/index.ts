import type { Rule } from '../rule.ts';
import { hookCap } from './hook-cap.ts';
import { importDead } from './import-dead.ts';
import { inheritedBudget } from './inherited-budget.ts';
import { memoryCap } from './memory-cap.ts';
import { sharedMemory } from './shared-memory.ts';

export const RULES: Rule[] = [sharedMemory, memoryCap, hookCap, inheritedBudget, importDead];
