packages:
  - packages/*
  - tools
  - test

# Any script then works as the first command in a fresh clone.
verifyDepsBeforeRun: install

# Both run from their platform packages, so their install scripts have nothing to add.
ignoredBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - esbuild

# Lets scripts set a variable on Windows too.
shellEmulator: true
