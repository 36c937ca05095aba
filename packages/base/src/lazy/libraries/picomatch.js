import picomatch from 'picomatch';

export const { isMatch, scan } = picomatch;
export { picomatch as matcherOf };
