#!/usr/bin/env node
const { readFileSync } = require('node:fs') as typeof import('node:fs');
const { getRawAsset, isSea } = require('node:sea') as typeof import('node:sea');
const { Script } = require('node:vm') as typeof import('node:vm');
const { tuneV8, usableBytecode } = require('./bytecode.js') as typeof import('./bytecode.js');

function read(name: string): Buffer {
  return isSea() ? Buffer.from(getRawAsset(`dist/cli/${name}`) as ArrayBuffer) : readFileSync(`${__dirname}/${name}`);
}

function readBytecode(): Buffer | undefined {
  try {
    return read('bundle.bytecode');
  } catch {
    // It only saves time.
    return undefined;
  }
}

tuneV8();

// The bundle starts from bytecode made at build time: parsing and compiling would be a sixth of a typical run.
const filename = `${__dirname}/bundle.js`;
const source = read('bundle.js');
const bundle = new Script(source.toString(), { filename, cachedData: usableBytecode(readBytecode(), source) });

/** Together these take a tenth of a short run to load, and most runs that import one never call it. */
const LOADED_ON_USE = /^node:(?:child_process|crypto|https?|net|os|tls|worker_threads)$/;

function requireLazily(name: string): unknown {
  if (!LOADED_ON_USE.test(name)) return require(name);
  const get = (_: object, key: string | symbol): unknown => require(name)[key];
  // `import * as` and `import()` copy a module key by key.
  return new Proxy(
    {},
    {
      get,
      ownKeys: () => Object.keys(require(name)),
      getOwnPropertyDescriptor: (_, key) => ({ get: () => get(_, key), enumerable: true, configurable: true }),
    },
  );
}

bundle.runInThisContext()(requireLazily, filename);
