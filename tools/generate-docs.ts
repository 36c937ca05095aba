import { writeFileSync } from 'node:fs';
import { RULES_PAGE, rulesPage } from './docs/rules.ts';

writeFileSync(RULES_PAGE, rulesPage());
