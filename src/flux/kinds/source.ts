import { posix } from 'node:path';
import { listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import { joinPath } from '../../workspace/tree/tree.js';

export interface SourceName {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

/** A reference to a source, made in `namespace`. */
export function sourceName(reference: unknown, namespace: string): SourceName {
  const field = (name: string): string => stringAt(reference, [name]) ?? '';
  return { kind: field('kind'), namespace: field('namespace') || namespace, name: field('name') };
}

export function describeSource({ kind, namespace, name }: SourceName): string {
  return `${kind}/${namespace}/${name}`;
}

/** The spec of a GitRepository, OCIRepository or Bucket. A field that is missing or malformed has its default. */
export interface SourceSpec {
  /** Equal for the HTTPS, SSH and scp-like addresses of one repository. */
  readonly repository: string;
  /** What a GitRepository follows, by Flux's order of precedence: a full ref, a commit or a range. */
  readonly ref: string;
  readonly ignore?: string;
  readonly recurseSubmodules: boolean;
  readonly sparseCheckout: readonly string[];
  readonly includes: readonly Include[];
}

/** An entry of a GitRepository's `spec.include`: a path of another one in its namespace, and where that is copied. */
export interface Include {
  readonly name: string;
  readonly from: string;
  readonly to: string;
}

export function sourceSpec(source: unknown): SourceSpec {
  const spec = mapAt(source, ['spec']);
  const { commit, name, semver, tag, branch } = mapAt(spec, ['ref']);
  return {
    repository: repositoryId(String(spec.url ?? `${spec.endpoint ?? ''}/${spec.bucketName ?? ''}`)),
    ref: String(commit || name || semver || (tag ? `refs/tags/${tag}` : `refs/heads/${branch || 'master'}`)),
    ignore: stringAt(spec, ['ignore']),
    recurseSubmodules: valueAt(spec, ['recurseSubmodules']) === true,
    sparseCheckout: listAt(spec, ['sparseCheckout']).map(String),
    includes: listAt(spec, ['include']).map(includeOf),
  };
}

function includeOf(entry: unknown): Include {
  const name = stringAt(entry, ['repository', 'name']) ?? '';
  const [from, to] = [stringAt(entry, ['fromPath']) ?? '.', stringAt(entry, ['toPath']) || name];
  return { name, from: pathInArtifact(from), to: pathInArtifact(to) };
}

/** A path as a spec gives it. The controllers stop `..` at the root of the source. */
export function pathInArtifact(written: string): string {
  return joinPath(posix.join('/', written));
}

/** An address without its scheme, login, port or `.git`, in lower case. */
export function repositoryId(url: string): string {
  const address = url.replace(/^(?:\w+:\/\/)?(?:[^/]*@)?([^:/]*)(?::\d+\/|:\/?|\/)/, '$1/');
  return address.replace(/(?:\.git)?(?<!\/)\/*$/, '').toLowerCase();
}
