export { defaultLoadersSync } from 'cosmiconfig';
