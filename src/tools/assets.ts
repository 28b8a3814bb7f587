import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file shipped in the package. This module and every bundle that holds it sit two folders below the root. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;
}
