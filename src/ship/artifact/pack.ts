import { gzipSync } from 'node:zlib';
import { packTar } from 'modern-tar';
import { compareText } from '../../base/compare-text.js';
import { stringAt } from '../../base/data.js';
import { IGNORE_FILE, withoutIgnored } from '../../flux/ignore.js';
import { digestOf, MANIFEST_TYPE } from '../../oci/manifest.js';
import { memoryTree } from '../../workspace/tree/memory.js';
import { type FileTree, foldersOf } from '../../workspace/tree/tree.js';

const CONFIG_TYPE = 'application/vnd.cncf.flux.config.v1+json';
const LAYER_TYPE = 'application/vnd.cncf.flux.content.v1.tar+gzip';
const REVISION = 'org.opencontainers.image.revision';
const CONTENT = 'fleetwright/content';
const GZIP_SYSTEM_OFFSET = 9;
const UNKNOWN_SYSTEM = 255;

/** Where an artifact's files came from. Nothing here may depend on the clock or the machine. */
export interface Provenance {
  readonly source: string;
  readonly revision: string;
  readonly created: string;
}

/** What an artifact holds. */
export interface Contents {
  /** By path, in order. */
  readonly files: readonly (readonly [string, Uint8Array])[];
  /** Of their names and bytes, so that it is known without packing and is the same whichever zlib packs them. */
  readonly digest: string;
}

/** A Flux artifact, ready to upload. */
export interface Artifact {
  readonly manifest: string;
  readonly digest: string;
  readonly blobs: readonly Uint8Array[];
}

/** Reads these files and folders, and adds what Flux needs in order to keep them all. */
export function readContents(tree: FileTree, paths: ReadonlySet<string>): Contents {
  const files = new Map<string, Uint8Array>();
  for (const path of paths) {
    const body = tree.read(path);
    if (body) files.set(path, body);
  }
  // Flux stores files only, so an empty folder would be a missing path.
  const filled = foldersOf(files.keys());
  const empty = [...paths].filter((path) => !files.has(path) && !filled.has(path) && path !== '.');
  for (const folder of empty) files.set(`${folder}/.keep`, new Uint8Array());
  // The project's ignore files are not packed, and without them Flux's defaults would drop images and the like.
  const kept = withoutIgnored(memoryTree(Object.fromEntries(files)));
  if ([...files.keys()].some((path) => !kept.kind(path))) files.set(IGNORE_FILE, Buffer.from('!*\n'));

  const sorted = [...files].sort(([left], [right]) => compareText(left, right));
  const pieces = sorted.flatMap(([path, body]) => [Buffer.from(`${path}\0${body.length}\0`), body]);
  return { files: sorted, digest: digestOf(Buffer.concat(pieces)) };
}

/** The artifact's bytes depend on nothing but these arguments. */
export async function packArtifact(contents: Contents, { source, revision, created }: Provenance): Promise<Artifact> {
  const neutral = { type: 'file', mode: 0o644, mtime: new Date(0), uid: 0, gid: 0, uname: '', gname: '' } as const;
  const tar = await packTar(
    contents.files.map(([name, body]) => ({ header: { ...neutral, name, size: body.length }, body })),
  );
  const layer = gzipSync(tar);
  layer[GZIP_SYSTEM_OFFSET] = UNKNOWN_SYSTEM;
  const config = Buffer.from(
    JSON.stringify({ architecture: '', os: '', rootfs: { type: 'layers', diff_ids: [digestOf(tar)] }, config: {} }),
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
      [CONTENT]: contents.digest,
      'org.opencontainers.image.created': created,
      [REVISION]: revision,
      'org.opencontainers.image.source': source,
    },
  });
  return { manifest, digest: digestOf(manifest), blobs: [config, layer] };
}

/** What a manifest says of itself. An artifact that another tool pushed has no `content`. */
export function describeManifest(manifest: unknown): { readonly content?: string; readonly revision?: string } {
  return {
    content: stringAt(manifest, ['annotations', CONTENT]),
    revision: stringAt(manifest, ['annotations', REVISION]),
  };
}
