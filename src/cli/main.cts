#!/usr/bin/env node
const { readFileSync } = require('node:fs') as typeof import('node:fs');
const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
const { Script } = require('node:vm') as typeof import('node:vm');

// The bundle starts from bytecode made at build time: parsing and compiling would be a sixth of a typical run.
// Under another Node than the one that built it, V8 sets the bytecode aside and compiles the source.
const filename = `${__dirname}/bundle.js`;
const cachedData = readFileSync(`${__dirname}/bundle.bytecode`);
const bundle = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });

// A run lasts seconds, and Node 20's one optimising compiler spends as long as the work itself on inlining that
// never pays back. The flags come after the bytecode, which V8 accepts only under the flags that it was saved with.
if (process.versions.node.startsWith('20.')) {
  setFlagsFromString(
    '--no-polymorphic-inlining --no-turbo-inline-array-builtins --no-turbo-loop-peeling ' +
      '--max-inlined-bytecode-size=120 --max-inlined-bytecode-size-cumulative=400',
  );
}

bundle.runInThisContext()(require, filename);
