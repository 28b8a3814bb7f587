import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseYaml } from '../../src/yaml/parse.js';

/** The objects that the real kustomize builds with Flux's settings, or its error. */
export function realKustomize(root, folder = '.') {
  const args = ['build', '--load-restrictor', 'LoadRestrictionsNone', '--reorder', 'none', join(root, folder)];
  const { status, stdout, stderr } = spawnSync('kustomize', args, { encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) return { error: stderr };
  return { objects: parseYaml(stdout, undefined, 'kubernetes').filter(Boolean) };
}
