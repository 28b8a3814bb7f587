import { crc32 } from 'node:zlib';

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
