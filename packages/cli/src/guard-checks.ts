export { fleetChecks } from './guard/index.ts';
