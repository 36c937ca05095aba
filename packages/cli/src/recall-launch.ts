export { readableFrom } from '@memfleet/memory/recall-launch';
