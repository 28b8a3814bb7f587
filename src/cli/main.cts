#!/usr/bin/env node
// Starts the bundled CLI from bytecode made at build time: parsing and compiling are a fifth of a typical run.
// Under another Node than the one that built it, V8 sets the bytecode aside and compiles the source.
const { readFileSync } = require('node:fs') as typeof import('node:fs');
const { Script } = require('node:vm') as typeof import('node:vm');

const filename = `${__dirname}/bundle.js`;
const cachedData = readFileSync(`${__dirname}/bundle.bytecode`);
new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext()(require, filename);
