import { posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packTar, type TarEntry } from 'modern-tar';
import { IGNORE_FILE, withoutIgnored } from '../flux/ignore.js';
import { digestOf, MANIFEST_TYPE } from '../oci/push.js';
import { memoryTree } from '../tree/memory.js';
import type { FileTree } from '../tree/tree.js';
import { stringAt } from '../yaml/data.js';

const CONFIG_TYPE = 'application/vnd.cncf.flux.config.v1+json';
const LAYER_TYPE = 'application/vnd.cncf.flux.content.v1.tar+gzip';
const REVISION = 'org.opencontainers.image.revision';
/** The digest of the tar before compression, which is the same whichever zlib packed it. */
const CONTENT = 'fleetwright/content';
const GZIP_SYSTEM_OFFSET = 9;
const UNKNOWN_SYSTEM = 255;

/** Where an artifact's files came from. Nothing here may depend on the clock or the machine. */
export interface Provenance {
  readonly source: string;
  readonly revision: string;
  readonly created: string;
}

/** A Flux artifact, ready to upload. */
export interface Artifact {
  readonly manifest: string;
  readonly digest: string;
  readonly content: string;
  readonly blobs: readonly Uint8Array[];
}

/** A tar of these files and folders, whose bytes depend on nothing but their names and contents. */
export function packFiles(tree: FileTree, paths: Iterable<string>): Promise<Uint8Array> {
  const contents = new Map([...paths].map((path) => [path, tree.read(path)]));
  if (losesFiles(contents)) contents.set(IGNORE_FILE, Buffer.from('!*\n'));
  const names = new Set<string>();
  for (const path of contents.keys()) {
    for (let name = path; name !== '.' && !names.has(name); name = posix.dirname(name)) names.add(name);
  }
  const neutral = { mtime: new Date(0), uid: 0, gid: 0, uname: '', gname: '' };
  return packTar(
    [...names].sort().map((name): TarEntry => {
      const body = contents.get(name);
      return body
        ? { header: { ...neutral, name, type: 'file', mode: 0o644, size: body.length }, body }
        : { header: { ...neutral, name: `${name}/`, type: 'directory', mode: 0o755, size: 0 } };
    }),
  );
}

/** The project's ignore files are not packed, and without them Flux's defaults would drop images and the like. */
function losesFiles(contents: ReadonlyMap<string, Uint8Array | undefined>): boolean {
  const files = [...contents].flatMap(([path, body]) => (body ? [[path, body] as const] : []));
  const kept = withoutIgnored(memoryTree(Object.fromEntries(files)));
  return files.some(([path]) => kept.kind(path) === undefined);
}

export function makeArtifact(tar: Uint8Array, { source, revision, created }: Provenance): Artifact {
  const layer = gzipSync(tar);
  layer[GZIP_SYSTEM_OFFSET] = UNKNOWN_SYSTEM;
  const content = digestOf(tar);
  const config = Buffer.from(
    JSON.stringify({ architecture: '', os: '', rootfs: { type: 'layers', diff_ids: [content] }, config: {} }),
  );
  const descriptor = (mediaType: string, blob: Uint8Array): object => ({
    mediaType,
    size: blob.length,
    digest: digestOf(blob),
  });
  const manifest = JSON.stringify({
    schemaVersion: 2,
    mediaType: MANIFEST_TYPE,
    config: descriptor(CONFIG_TYPE, config),
    layers: [descriptor(LAYER_TYPE, layer)],
    annotations: {
      [CONTENT]: content,
      'org.opencontainers.image.created': created,
      [REVISION]: revision,
      'org.opencontainers.image.source': source,
    },
  });
  return { manifest, digest: digestOf(manifest), content, blobs: [config, layer] };
}

/** What a manifest says of itself. An artifact that another tool pushed has no `content`. */
export function describeManifest(manifest: unknown): { readonly content?: string; readonly revision?: string } {
  return {
    content: stringAt(manifest, ['annotations', CONTENT]),
    revision: stringAt(manifest, ['annotations', REVISION]),
  };
}
