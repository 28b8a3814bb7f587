import { listAt, mapAt, stringAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import type { KubeObject } from '../kubernetes/object.js';
import { type FileTree, joinPath } from '../workspace/tree/tree.js';
import { FLUX_NAMESPACE } from './kinds/kustomization.js';
import { type SourceName, sourceName } from './kinds/source.js';

/** One ExternalArtifact of an ArtifactGenerator. */
export interface Output {
  readonly name: string;
  /** Its place in `spec.artifacts`. */
  readonly index: number;
  readonly rules: readonly unknown[];
  /** What `pathPattern` captured, in lower case. */
  readonly labels: Readonly<Record<string, string>>;
}

const CAPTURE = /\{([A-Za-z_]\w*)\}/g;
const OBJECT_NAME = /^(?=.{1,253}$)[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)*$/;
const LABEL_VALUE = /^[a-z\d](?:[-\w.]{0,61}[a-z\d])?$/;

/** A generator's sources, by alias. */
export function sourcesOf(generator: KubeObject): Map<string, SourceName> {
  const { namespace = FLUX_NAMESPACE } = generator.metadata;
  return new Map(
    listAt(generator, ['spec', 'sources']).map((source) => [
      stringAt(source, ['alias']) ?? '',
      sourceName(source, namespace),
    ]),
  );
}

/** The source whose folders a generator's `pathPattern` goes over. */
export function patternSource(generator: KubeObject): SourceName {
  const [, alias = ''] = /^@([^/]+)\//.exec(stringAt(generator, ['spec', 'pathPattern']) ?? '') ?? [];
  const sources = sourcesOf(generator);
  return (
    sources.get(alias) ??
    refuse('names no source', `Start it with @ALIAS/. ${suggest(alias, sources.keys(), 'aliases')}`)
  );
}

/** A generator's artifacts: as written, or once for each folder of `tree` that its `pathPattern` matches. */
export function outputsOf(generator: unknown, tree?: FileTree): Output[] {
  const written = listAt(generator, ['spec', 'artifacts']).map((artifact, index) => ({
    name: stringAt(artifact, ['name']) ?? '',
    index,
    rules: listAt(artifact, ['copy']),
    labels: {},
  }));
  const pattern = stringAt(generator, ['spec', 'pathPattern']);
  if (!pattern || !tree) return written;

  const names = new Set<string>();
  return capturesIn(tree, pattern.slice(pattern.indexOf('/') + 1)).flatMap((captures) => {
    const labels = Object.fromEntries(Object.entries(captures).map(([key, value]) => [key, value.toLowerCase()]));
    const odd = Object.values(labels).find((value) => !LABEL_VALUE.test(value));
    if (odd) refuse(`matches "${odd}", which cannot be the value of a label`, 'Rename the folder, or move it.');
    return written.map((output) => {
      const name = filled(output.name, labels);
      if (!OBJECT_NAME.test(name)) refuse(`gives "${name}", which cannot be a name`, 'Rename the folder.');
      if (names.has(name)) refuse(`gives the name "${name}" twice`, "Use every variable in the artifact's name.");
      names.add(name);
      const rules = output.rules.map((rule) => {
        const [from, to] = ['from', 'to'].map((field) => filled(stringAt(rule, [field]) ?? '', captures));
        return { ...mapAt(rule, []), from, to };
      });
      return { ...output, name, rules, labels };
    });
  });
}

function capturesIn(tree: FileTree, pattern: string): Record<string, string>[] {
  const variables = [...pattern.matchAll(CAPTURE)].map(([, name]) => name);
  if (/[{}]/.test(pattern.replace(CAPTURE, '')) || new Set(variables).size < variables.length) {
    refuse('is not valid', 'Write each variable once, as in @repo/apps/{app}.');
  }
  let found = [{ folder: '.', captures: {} }];
  for (const step of pattern.split('/')) {
    const matcher = new RegExp(`^${step.replace(/[\\.+*?()|[\]^$]/g, '\\$&').replace(CAPTURE, '(?<$1>.+)')}$`);
    found = found.flatMap(({ folder, captures }) =>
      tree.list(folder).flatMap(({ name, kind }) => {
        const match = kind === 'directory' && matcher.exec(name);
        return match ? { folder: joinPath(folder, name), captures: { ...captures, ...match.groups } } : [];
      }),
    );
  }
  return found.map(({ captures }) => captures);
}

function filled(template: string, captures: Readonly<Record<string, string>>): string {
  return template.replace(
    /\{([^}]*)\}/g,
    (_, name: string) =>
      stringAt(captures, [name]) ?? refuse(`has no variable {${name}}`, 'Add it, or correct its use.'),
  );
}

function refuse(fault: string, hint: string): never {
  return fail('artifact-copy-failed', `the pathPattern ${fault}`, { hint });
}
