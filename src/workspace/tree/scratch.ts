import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { writing } from './write.js';

/** A private temporary folder, for a program that reads its input from files. Whoever makes one must remove it. */
export class ScratchFolder {
  /** With its links resolved, as programs name it in their messages. */
  readonly path = writing(() => realpathSync(mkdtempSync(join(tmpdir(), 'fleetwright-'))));

  write(file: string, content: string | Uint8Array): void {
    writing(() => {
      mkdirSync(dirname(join(this.path, file)), { recursive: true });
      writeFileSync(join(this.path, file), content);
    });
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}
