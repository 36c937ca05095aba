export { CONVENTIONS, createDemo, type Demo, type DemoAgent, type DemoOptions, homeOfDemo } from './fleet.ts';
export { createOpenClawDemo } from './openclaw.ts';
export { createProjectDemo } from './project.ts';
