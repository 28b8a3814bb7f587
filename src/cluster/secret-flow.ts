import type { DataPath } from '../base/data.js';
import { mapAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import { forEachText, planOf } from '../flux/plan.js';
import { covers, INLINE_VARIABLES, variableSources } from '../flux/variables.js';
import type { KubeObject } from '../kubernetes/object.js';
import { isFluxKustomization, isHelmRelease, objectKey } from '../kubernetes/object.js';
import type { ClusterContent, RenderedKustomization, RenderedObject } from './model.js';

// Finds the values that a cluster's Secrets hold in clear, and the fields of other objects that they come from.

const CREDENTIAL_KEY = /pass|pwd|(?:^|[^a-z])pw$|secret|token|key$|credential|auth$/i;

export interface SecretFlow {
  /** Values that are secret wherever they turn up. */
  readonly values: Set<string>;
  /** The fields that fill a Secret, by the `objectKey` of the object that has them. */
  readonly inputs: Map<string, DataPath[]>;
}

/** Also one whose kind or apiVersion has a slip in it: the API server refuses that, but its value is still secret. */
export function looksLikeSecret({ apiVersion, kind }: KubeObject): boolean {
  return /^secrets?$/i.test(kind) && !apiVersion.includes('.');
}

/**
 * Whether finding this text in a field shows that the secret was copied there. A domain, a name, a number or a word
 * may be in a Secret and in many unrelated fields too.
 */
export function isDistinctive(value: string): boolean {
  if (value.length < 8 || value.includes('${')) return false;
  const looksRandom = (word: string): boolean =>
    word.length >= 8 && /\d\D+\d|[a-z]\d+[a-z]/i.test(word) && /[a-z]/i.test(word);
  if (/:\/\/[^/\s]*:[^/\s]*@|PRIVATE KEY/.test(value) || value.split(/[-._/:@\s]/).some(looksRandom)) return true;
  return !/^[a-z\d\-._/:@\s]*$|^[A-Z][a-z]+(?:[A-Z/ ][A-Za-z]+)*$/.test(value);
}

/** The values of a Secret as its readers get them. */
function clearValues({ object, encrypted }: RenderedObject): string[] {
  if (encrypted) return [];
  const texts = (field: string): string[] => Object.values(mapAt(object, [field])).map((value) => String(value ?? ''));
  return [...texts('stringData'), ...texts('data').map((text) => Buffer.from(text, 'base64').toString())];
}

/** `clusters` may be several states of one cluster: what is secret in one is then secret in all. */
export function secretFlow(clusters: readonly ClusterContent[]): SecretFlow {
  const flow: SecretFlow = { values: new Set(), inputs: new Map() };
  const addValue = (text: string): void => {
    if (isDistinctive(text.trim())) flow.values.add(text.trim()).add(Buffer.from(text).toString('base64'));
  };
  const addInput = ({ object }: RenderedObject, path: DataPath): void => {
    remember(flow.inputs, objectKey(object), () => []).push(path);
    const value = stringAt(object, path);
    if (value !== undefined) addValue(value);
  };

  for (const cluster of clusters) {
    const owners = new Map<RenderedObject, RenderedKustomization>();
    const followed = new Set<string>();

    /** Marks where a variable gets its value, and goes on to the variables that went into that. */
    const followVariable = (owner: RenderedKustomization, name: string): void => {
      if (followed.has(`${nameOf(owner)} ${name}`)) return;
      followed.add(`${nameOf(owner)} ${name}`);
      followField(owner.definition, [...INLINE_VARIABLES, name]);
      for (const source of variableSources(owner.definition)) {
        const holder = source.kind === 'ConfigMap' && cluster.find(source.kind, owner.namespace, source.name);
        // A shared ConfigMap mostly holds settings, such as the domain.
        const isSecret =
          holder && (CREDENTIAL_KEY.test(name) || isDistinctive(stringAt(holder.object, ['data', name]) ?? ''));
        if (isSecret) followField(holder, ['data', name]);
      }
    };
    const followField = (rendered: RenderedObject, path: DataPath): void => {
      addInput(rendered, path);
      if (owners.size === 0)
        for (const one of cluster.kustomizations) for (const own of one.objects) owners.set(own, one);
      const owner = owners.get(rendered);
      const fields = rendered.substitution?.fields.filter((field) => covers([path], field.path)) ?? [];
      if (owner) for (const name of fields.flatMap(({ names }) => names)) followVariable(owner, name);
    };
    const followSecret = (secret: RenderedObject): void => {
      const values = clearValues(secret);
      values.forEach(addValue);
      if (!secret.release) return;
      const fillsSecret = (text: string, key: string): boolean =>
        CREDENTIAL_KEY.test(key) &&
        !/(?:name|key|ref|secret)$/i.test(key.replace(/(?:api|access|secret|private|client)_?(?:key|secret)$/i, ''))
          ? text !== '' && values.some((value) => value.includes(text))
          : isDistinctive(text) && values.includes(text);
      const { release } = secret;
      forEachText(valueAt(release.object, ['spec', 'values']), (text, path, inKey) => {
        if (!inKey && fillsSecret(text, String(path.at(-1)))) followField(release, ['spec', 'values', ...path]);
      });
    };

    for (const rendered of cluster.entry) if (looksLikeSecret(rendered.object)) followSecret(rendered);
    for (const owner of cluster.kustomizations) {
      for (const rendered of owner.objects) if (looksLikeSecret(rendered.object)) followSecret(rendered);
      for (const name of secretVariables(owner)) followVariable(owner, name);
    }
  }
  return flow;
}

/** The variables that go into the data of a Kustomization's Secrets. */
function secretVariables({ build, definition }: RenderedKustomization): readonly string[] {
  // If its manifests do not build, any of them might.
  if (build?.diagnostics.length) return Object.keys(mapAt(definition.object, INLINE_VARIABLES));
  if (!build?.variableNames.size) return [];
  return build.objects
    .filter(({ object }) => looksLikeSecret(object))
    .flatMap((built) => planOf(built).slots.flatMap(({ path, names }) => (path[0] === 'metadata' ? [] : names)));
}

/** The patches in a Kustomization or HelmRelease that hold a Secret's data as text. */
export function secretPatches(object: KubeObject): DataPath[] {
  const field = isFluxKustomization(object) ? 'patches' : isHelmRelease(object) ? 'postRenderers' : undefined;
  const paths: DataPath[] = [];
  forEachText(field && valueAt(object.spec, [field]), (patch, path, inKey) => {
    if (inKey || path.at(-1) !== 'patch' || !field) return;
    const at = ['spec', field, ...path];
    const target = stringAt(object, [...at.slice(0, -1), 'target', 'kind']);
    const isOnSecret = target === 'Secret' || /\bkind["']?:\s*["']?Secret\b/.test(patch);
    if (/\bstringData\b/.test(patch) || (isOnSecret && /\bdata\b/.test(patch))) paths.push(at);
  });
  return paths;
}
