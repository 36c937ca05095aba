// Stands in for modules that are imported and never needed.
export default {};
export const secretLintProfiler = { mark() {} };
