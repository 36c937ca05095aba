// npm runs scripts in the package's directory, and `npm start` should work in the caller's.
process.chdir(process.env.INIT_CWD ?? '.');
await import(new URL('../dist/memfleet.js', import.meta.url).href);
