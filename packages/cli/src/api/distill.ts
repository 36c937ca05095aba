export { type Delivered, type DistillOptions, type DistillPlan, planDistill } from '@memfleet/distill';
