export { type Comparison, compareFleets } from '@memfleet/report';
