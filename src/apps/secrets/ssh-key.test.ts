import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/files.js';
import { lacks } from '../../../test/support/programs.js';
import { writeFiles } from '../../workspace/tree/write.js';
import { generateSshKey, keyFile, keyWrites, readPrivateKey } from './ssh-key.js';

describe('generated SSH keys', () => {
  it('are found again by their public half, with or without a comment', () => {
    const [root, key] = [tempFolder(), generateSshKey()];
    writeFiles(keyWrites(root, [key]));
    expect(readPrivateKey(root, `${key.public} me@example.com`)).toBe(key.private);
    expect(readPrivateKey(root, generateSshKey().public)).toBeUndefined();
  });

  it.skipIf(lacks('ssh-keygen'))('are read by OpenSSH', () => {
    const [root, key] = [tempFolder(), generateSshKey()];
    writeFiles(keyWrites(root, [key]));
    const derived = execFileSync('ssh-keygen', ['-y', '-f', join(root, keyFile(key.public))], { encoding: 'utf8' });
    expect(derived.trim()).toBe(key.public);
  });
});
