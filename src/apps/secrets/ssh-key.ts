import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../base/sha256.js';
import type { FileWrite } from '../../workspace/tree/write.js';
import { PRIVATE_FOLDER } from '../model.js';

export interface SshKey {
  readonly public: string;
  readonly private: string;
}

const KEY_TYPE = 'ssh-ed25519';
const IGNORE_FILE = `${PRIVATE_FOLDER}/.gitignore`;
const CIPHER_BLOCK_BYTES = 8;

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** SSH's wire format: each field after its length. */
function fields(...values: readonly (string | Buffer)[]): Buffer {
  return Buffer.concat(values.flatMap((value) => [uint32(Buffer.byteLength(value)), Buffer.from(value)]));
}

/** An ed25519 pair in OpenSSH's formats (its PROTOCOL.key), which Node cannot write. */
export function generateSshKey(): SshKey {
  const { x = '', d = '' } = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
  const point = Buffer.from(x, 'base64url');
  const publicBlob = fields(KEY_TYPE, point);
  const check = randomBytes(4);
  const secret = Buffer.concat([
    check,
    check,
    publicBlob,
    fields(Buffer.concat([Buffer.from(d, 'base64url'), point]), ''),
  ]);
  const padding = Buffer.from(
    [1, 2, 3, 4, 5, 6, 7].slice(0, (CIPHER_BLOCK_BYTES - (secret.length % CIPHER_BLOCK_BYTES)) % CIPHER_BLOCK_BYTES),
  );
  const body = Buffer.concat([
    Buffer.from('openssh-key-v1\0'),
    fields('none', 'none', ''),
    uint32(1),
    fields(publicBlob, Buffer.concat([secret, padding])),
  ]);
  const lines = body.toString('base64').match(/.{1,70}/g) ?? [];
  return {
    public: `${KEY_TYPE} ${publicBlob.toString('base64')}`,
    private: ['-----BEGIN OPENSSH PRIVATE KEY-----', ...lines, '-----END OPENSSH PRIVATE KEY-----', ''].join('\n'),
  };
}

/** From the project root. Named after the public half, so that it follows an instance that is renamed or moved. */
export function keyFile(publicKey: string): string {
  const [, blob = publicKey] = publicKey.trim().split(/\s+/);
  return `${PRIVATE_FOLDER}/keys/${sha256(blob).slice(0, 24)}`;
}

/** The files that keep generated keys on this machine, the one that hides them from git first. */
export function keyWrites(root: string, keys: readonly SshKey[]): FileWrite[] {
  if (keys.length === 0) return [];
  return [
    { path: join(root, IGNORE_FILE), content: '*\n' },
    ...keys.map((key) => ({ path: join(root, keyFile(key.public)), content: key.private, mode: 0o600 })),
  ];
}

/** The files that `keyWrites` adds, without their secrets. */
export function describeKeyFiles(root: string, keys: readonly SshKey[]): { path: string; about: string }[] {
  const isFirst = keys.length > 0 && !existsSync(join(root, IGNORE_FILE));
  return [
    ...keys.map((key) => ({ path: keyFile(key.public), about: `The private half of ${key.public}` })),
    ...(isFirst ? [{ path: IGNORE_FILE, about: 'Keeps this folder out of git.' }] : []),
  ];
}

/** Keys are never in a tree, which may be a git revision: they are on this machine's disk or not at all. */
export function readPrivateKey(root: string, publicKey: string): string | undefined {
  const path = join(root, keyFile(publicKey));
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}
