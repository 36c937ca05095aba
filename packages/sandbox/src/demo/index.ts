export { CONVENTIONS, createDemo, type Demo, homeOfDemo } from './fleet.ts';
export { createOpenClawDemo } from './openclaw.ts';
export { createProjectDemo } from './project.ts';
