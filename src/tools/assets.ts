import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { getAsset, isSea } from 'node:sea';
import { fileURLToPath } from 'node:url';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/** This module and every bundle that holds it sit two folders below the package's root. */
function onDisk(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** A file of the package, by its path there. The single executable holds these within itself. */
export function readShipped(path: string): string {
  return isSea() ? getAsset(path, 'utf8') : readFileSync(onDisk(path), 'utf8');
}

/** Runs a script of the package on a new thread. */
export function startShipped(path: string, options: WorkerOptions): Worker {
  return new Worker(isSea() ? readShipped(path) : onDisk(path), { ...options, eval: isSea() });
}

/** The paths of all files below a folder of the package. */
export function listShipped(folder: string): string[] {
  if (isSea())
    return (JSON.parse(readShipped('files.json')) as string[]).filter((path) => path.startsWith(`${folder}/`));
  return readdirSync(onDisk(folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(onDisk('.'), join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
    .sort();
}

export function packageVersion(): string {
  return (JSON.parse(readShipped('package.json')) as { version: string }).version;
}
