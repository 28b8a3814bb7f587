import { setFlagsFromString } from 'node:v8';
import { crc32 } from 'node:zlib';

const FLAGS = [
  // A run lasts seconds, and the optimising compiler spends much of that on inlining that never pays back.
  '--no-polymorphic-inlining --no-turbo-inline-array-builtins --no-turbo-loop-peeling',
  '--max-inlined-bytecode-size=120 --max-inlined-bytecode-size-cumulative=400',
  // V8 concludes from the first clusters, whose work all others share, that everything lives long.
  '--no-allocation-site-pretenuring',
  // Left alone, the heap grows to four times what is live before the clusters that are done with are collected.
  '--heap-growing-percent=50',
];

/** V8 complains of a flag that it lacks, so they are set only for the releases of Node that they were measured on. */
const FLAGS_BY_NODE: Readonly<Record<string, readonly string[]>> = {
  20: FLAGS,
  // Most code of a short run is not worth optimising at all.
  24: [...FLAGS, '--invocation-count-for-maglev=1000 --invocation-count-for-turbofan=15000'],
};

/** V8 accepts bytecode only under the flags that it was saved with, so this comes before both saving and loading. */
export function tuneV8(): void {
  const flags = FLAGS_BY_NODE[Number.parseInt(process.versions.node, 10)];
  if (flags) setFlagsFromString(flags.join(' '));
}

const SEAL_BYTES = 4;

/** V8 itself compares only the source's length, and checks neither the processor nor the bytecode's own integrity. */
function sealOf(bytecode: Buffer, source: Buffer): number {
  return crc32(bytecode, crc32(source, crc32(`${process.versions.v8} ${process.platform} ${process.arch}`)));
}

/** The content of a bytecode file. */
export function sealBytecode(bytecode: Buffer, source: Buffer): Buffer {
  const seal = Buffer.alloc(SEAL_BYTES);
  seal.writeUInt32LE(sealOf(bytecode, source));
  return Buffer.concat([bytecode, seal]);
}

/** The bytecode in such a file, if it is whole, and this kind of Node made it from this very source. */
export function usableBytecode(file: Buffer | undefined, source: Buffer): Buffer | undefined {
  if (!file || file.length <= SEAL_BYTES) return undefined;
  const bytecode = file.subarray(0, -SEAL_BYTES);
  return file.readUInt32LE(bytecode.length) === sealOf(bytecode, source) ? bytecode : undefined;
}
