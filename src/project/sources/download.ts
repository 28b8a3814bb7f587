import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { httpRequest } from '../../base/http.js';
import { printableUrl } from '../../base/url.js';
import { FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import { formatNumber } from '../../diagnostics/wording.js';
import { protocolOf, refuseAddress, refuseRef } from '../../fetch/address.js';
import { unpackArchive } from '../../fetch/archive.js';
import { Fetcher } from '../../fetch/fetcher.js';
import { DEFAULT_LIMITS, type Fetched } from '../../fetch/model.js';
import { findCommit } from '../../workspace/git/revisions.js';
import { gitTree } from '../../workspace/tree/git.js';
import { memoryTree } from '../../workspace/tree/memory.js';
import { confinedPath, type FileTree, subtree, walkFiles } from '../../workspace/tree/tree.js';
import type { TemplateSource } from '../schema/template-source.js';

/** The copy is committed, so it is held to far less than a repository may be. */
const MAX_MEBIBYTES = 64;
const MAX_FILES = 10_000;
const LOCAL_ADDRESS = /^(?:file:\/\/|\.{0,2}\/)/;

export interface Download {
  /** The commit, the artifact's digest or the archive's checksum. */
  readonly revision: string;
  /** By their paths within the source's folder. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** The files of a source as it is now, in memory. */
export async function download(source: TemplateSource, projectRoot: string): Promise<Download> {
  const { tree, revision } = await fetchTree(source, projectRoot);
  const folder = confinedPath((source.git ?? source.oci ?? source.http)?.path ?? '.');
  const files = filesOf(subtree(tree, folder));
  if (![...files.keys()].some((path) => /^template\.ya?ml$/.test(posix.basename(path)))) {
    fail('no-templates', `there is no template.yaml ${folder === '.' ? 'in it' : `at or below ${folder}`}`, {
      hint: 'Check the address, and that "path" is the folder that holds the templates.',
    });
  }
  return { revision, files };
}

async function fetchTree({ git, oci, http }: TemplateSource, projectRoot: string): Promise<Fetched> {
  if (http) return fetchArchive(http);
  if (git && LOCAL_ADDRESS.test(git.url)) return readLocal(git, projectRoot);
  const limits = git ? DEFAULT_LIMITS : { ...DEFAULT_LIMITS, mebibytes: MAX_MEBIBYTES };
  const fetcher = new Fetcher({ online: true, limits });
  const fetching = git
    ? fetcher.git(git.url, git.ref)
    : oci && fetcher.oci(`oci://${oci.registry}/${oci.repository}`, oci);
  return (await fetching) as Fetched;
}

function readLocal({ url, ref }: NonNullable<TemplateSource['git']>, projectRoot: string): Fetched {
  const folder = resolve(projectRoot, url.replace(/^file:\/\//, ''));
  // git would look upwards from any other folder, and might find the project's own repository.
  if (!['.git', 'HEAD'].some((name) => existsSync(join(folder, name))))
    fail('fetch-failed', `${url} is not a git repository`, { hint: "A relative path starts at the project's root." });
  const name = ref.commit ?? (ref.tag === undefined ? `refs/heads/${ref.branch}` : `refs/tags/${ref.tag}`);
  const revision = findCommit(folder, name) ?? refuseRef(url, name);
  return { tree: gitTree(folder, revision), revision };
}

async function fetchArchive({ url, checksum, headers = {} }: NonNullable<TemplateSource['http']>): Promise<Fetched> {
  if (protocolOf(url) === 'ssh') refuseAddress(url);
  const { authorization, ...others } = Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const { ok, status, body } = await httpRequest(new URL(url), {
    authorization,
    headers: others,
    timeoutSeconds: DEFAULT_LIMITS.seconds,
  });
  const name = printableUrl(url);
  if (!ok)
    fail('fetch-failed', `${name} answered ${status}`, { hint: 'Check the address, and any headers that it needs.' });

  const algorithm = /^(\w+):/.exec(checksum ?? '')?.[1] ?? 'sha256';
  const digest = createHash(algorithm).update(body).digest('hex');
  const revision = `${algorithm}:${digest}`;
  if (checksum?.replace(/^\w+:/, '').toLowerCase() !== digest) {
    const cause = checksum === undefined ? 'needs a checksum' : 'does not match its checksum';
    fail('checksum-mismatch', `${name} ${cause}; what it gives now has ${revision}`, {
      hint: 'Compare that with the checksum that its publisher gives, and write it as http.checksum.',
    });
  }
  const isZip = body.toString('latin1', 0, 2) === 'PK';
  const tree = await (isZip ? unpackZip(body, name) : unpackArchive(body, name, MAX_MEBIBYTES));
  // Archives of a release, GitHub's among them, put everything in one folder that is named after the version.
  const [first, second] = tree.list('.');
  return { revision, tree: first?.kind === 'directory' && !second ? subtree(tree, first.name) : tree };
}

async function unpackZip(archive: Uint8Array, name: string): Promise<FileTree> {
  const { unzipSync } = await import('fflate');
  const tally = new Tally();
  try {
    // An entry is never inflated past the size that it states.
    return memoryTree(
      unzipSync(archive, {
        filter: (entry) => tally.add(Math.max(entry.originalSize, entry.size)) && !entry.name.endsWith('/'),
      }),
    );
  } catch (caught) {
    if (caught instanceof FleetwrightError) throw caught;
    return fail('invalid-archive', `${name} is not a sound .zip archive`, { hint: 'Make it again.' });
  }
}

/** Git's own files are left out: they would change what the project's repository does and commits. */
const isGitFile = (path: string): boolean => /^(?:\.git|git~\d)/i.test(posix.basename(path));

function filesOf(tree: FileTree): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const tally = new Tally();
  for (const path of walkFiles(tree, '.', (folder) => !isGitFile(folder))) {
    if (isGitFile(path)) continue;
    // On Windows these would lead to another folder or drive.
    if (/[\\:\p{Cc}]/u.test(path)) {
      fail('invalid-archive', `the file name ${JSON.stringify(path)} is not safe on every system`, {
        hint: 'Rename the file at the source, or set "path" to a folder without it.',
      });
    }
    const content = tree.read(path) as Uint8Array;
    tally.add(content.length);
    files.set(path, content);
  }
  return files;
}

/** Counts files, and throws once they pass a limit. */
class Tally {
  private files = 0;
  private bytes = 0;

  add(bytes: number): true {
    this.files++;
    this.bytes += bytes;
    if (this.files <= MAX_FILES && this.bytes <= MAX_MEBIBYTES * 2 ** 20) return true;
    return fail(
      'source-too-large',
      `it is past the limit of ${formatNumber(MAX_FILES)} files and ${MAX_MEBIBYTES} MiB`,
      {
        hint: 'Publish the templates on their own, or set "path" to their folder.',
      },
    );
  }
}
