// Lint runs on every commit, so this is bundled as one file, with no other command's code.
export { main } from './main.ts';
