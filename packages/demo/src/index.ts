export { CONVENTIONS, createDemo, type Demo, type DemoAgent, type DemoOptions, homeOfDemo } from './fleet.ts';
