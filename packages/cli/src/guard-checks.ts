export { fleetChecks } from '@memfleet/guard';
