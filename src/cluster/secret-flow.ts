import type { DataMap, DataPath } from '../base/data.js';
import { forEachText, isMap, listAt, mapAt, startsWithPath, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import { planOf } from '../flux/plan.js';
import { INLINE_VARIABLES, variableSources } from '../flux/variables.js';
import type { KubeObject } from '../kubernetes/object.js';
import { isFluxKustomization, isHelmRelease, objectKey } from '../kubernetes/object.js';
import { newResource } from '../kustomize/resource.js';
import { targetMatcher } from '../kustomize/select.js';
import { isCredentialName, isDistinctive, looksRandom } from './clear-credentials.js';
import type { ClusterContent, RenderedKustomization, RenderedObject } from './model.js';
import { allObjects } from './model.js';

// Finds the values that a cluster's Secrets hold in clear, and the fields of other objects that they come from.

export interface SecretFlow {
  /** Values that are secret wherever they turn up. */
  readonly values: Set<string>;
  /** The fields of other objects that hold one, by the `objectKey` of the object. */
  readonly fields: Map<string, DataPath[]>;
}

/** Also one whose kind or apiVersion has a slip in it: the API server refuses that, but its value is still secret. */
export function looksLikeSecret({ apiVersion, kind }: KubeObject): boolean {
  return /^secrets?$/i.test(kind) && !apiVersion.includes('.');
}

/** The values of a Secret as its readers get them. */
function clearValues({ object, encrypted }: RenderedObject): string[] {
  if (encrypted) return [];
  const texts = (field: string): string[] => Object.values(mapAt(object, [field])).map((value) => String(value ?? ''));
  return [...texts('stringData'), ...texts('data').map((text) => Buffer.from(text, 'base64').toString())];
}

/** `clusters` may be several states of one cluster: what is secret in one is then secret in all. */
export function secretFlow(clusters: readonly ClusterContent[]): SecretFlow {
  const flow: SecretFlow = { values: new Set(), fields: new Map() };
  for (const cluster of clusters) {
    const tracer = new Tracer(cluster, flow);
    for (const rendered of cluster.entry) if (looksLikeSecret(rendered.object)) tracer.followSecret(rendered);
    for (const owner of cluster.kustomizations) {
      for (const rendered of owner.objects) if (looksLikeSecret(rendered.object)) tracer.followSecret(rendered, owner);
      if (owner.status === 'failed') tracer.markPatches(owner, () => true);
      for (const name of secretVariables(owner)) tracer.followVariable(owner, name);
    }
  }
  return flow;
}

/** Follows one cluster's secrets back to where they are written. */
class Tracer {
  private readonly followed = new Set<string>();
  private knownProviders: readonly RenderedObject[] | undefined;
  private names: ReadonlySet<string | undefined> | undefined;
  private owners: Map<RenderedObject, RenderedKustomization> | undefined;

  constructor(
    private readonly cluster: ClusterContent,
    private readonly flow: SecretFlow,
  ) {}

  followSecret(secret: RenderedObject, owner?: RenderedKustomization): void {
    const values = clearValues(secret);
    for (const value of values) this.addValue(value);
    const { release, madeBy } = secret;
    if (release) this.followSettings(release, 'values', values);
    if (madeBy) {
      this.followSettings(madeBy, 'inputs', values);
      for (const provider of this.providers()) this.followSettings(provider, 'defaultValues', values);
    }
    if (owner && secret.patches?.length) {
      this.markPatches(owner, (target) => targetMatcher(target)(newResource(secret.object, secret.source)));
    }
  }

  /** Marks the patches that write data, and whose target has no kind to say that it is a Secret. */
  markPatches({ definition }: RenderedKustomization, isOnSecret: (target: DataMap) => boolean): void {
    for (const [index, entry] of listAt(definition.object, ['spec', 'patches']).entries()) {
      const target = valueAt(entry, ['target']);
      if (!isMap(target) || target.kind || !/\bdata\b/.test(stringAt(entry, ['patch']) ?? '')) continue;
      if (orNothing(() => isOnSecret(target))) this.mark(definition, ['spec', 'patches', index, 'patch']);
    }
  }

  /** Follows those texts in one field of a maker's spec that its templates put into a Secret's `values`. */
  private followSettings(maker: RenderedObject, field: string, values: readonly string[]): void {
    forEachText(valueAt(maker.object, ['spec', field]), (text, path, inKey) => {
      // A template may put a password into a longer value. Other settings end up in a Secret's files too.
      const fills =
        isCredentialName(String(path.at(-1))) || (/^\w+$/.test(text) && looksRandom(text))
          ? values.some((value) => value.includes(text))
          : isDistinctive(text) && values.includes(text);
      if (!inKey && text !== '' && fills) this.followField(maker, ['spec', field, ...path]);
    });
  }

  private providers(): readonly RenderedObject[] {
    this.knownProviders ??= allObjects(this.cluster).filter(({ object }) => object.kind === 'ResourceSetInputProvider');
    return this.knownProviders;
  }

  /** For a variable that goes into a Secret. */
  followVariable(owner: RenderedKustomization, name: string): void {
    if (this.followed.has(`${nameOf(owner)} ${name}`)) return;
    this.followed.add(`${nameOf(owner)} ${name}`);
    const uses = owner.objects.flatMap((rendered) =>
      (rendered.substitution?.fields ?? [])
        .filter(
          ({ names, path }) => names.includes(name) && (!looksLikeSecret(rendered.object) || path[0] === 'metadata'),
        )
        .map(({ path }) => ({ rendered, path })),
    );
    const isSecret = (holder: RenderedObject, path: DataPath): boolean =>
      isCredentialName(name) || this.isTelling(stringAt(holder.object, path) ?? '');
    if (isCredentialName(name))
      for (const { rendered, path } of uses) if (path[0] !== 'metadata') this.mark(rendered, path);

    // A name or a domain that other objects show is no secret, although a Secret has it too.
    const inline = [...INLINE_VARIABLES, name];
    const isShown = uses.some(({ rendered }) => !isFluxKustomization(rendered.object));
    if (!isShown || isSecret(owner.definition, inline)) this.followField(owner.definition, inline);
    for (const source of variableSources(owner.definition)) {
      const holder = source.kind === 'ConfigMap' && this.cluster.find(source.kind, owner.namespace, source.name);
      if (holder && isSecret(holder, ['data', name])) this.followField(holder, ['data', name]);
    }
  }

  /** Marks a field that holds a secret, and goes on to the variables that went into it. */
  private followField(rendered: RenderedObject, path: DataPath): void {
    this.mark(rendered, path);
    this.addValue(stringAt(rendered.object, path) ?? '');
    const names = (rendered.substitution?.fields ?? []).flatMap((field) =>
      startsWithPath(field.path, path) ? field.names : [],
    );
    if (names.length === 0) return;
    this.owners ??= new Map(
      this.cluster.kustomizations.flatMap((owner) => owner.objects.map((own) => [own, owner] as const)),
    );
    const owner = this.owners.get(rendered);
    if (owner) for (const name of names) this.followVariable(owner, name);
  }

  private mark({ object }: RenderedObject, path: DataPath): void {
    remember(this.flow.fields, objectKey(object), () => []).push(path);
  }

  /** A name such as `zigbee2mqtt` looks random too, but the cluster shows it anyway. */
  private isTelling(text: string): boolean {
    if (!isDistinctive(text)) return false;
    this.names ??= new Set(
      allObjects(this.cluster).flatMap(({ object, substitution, secretPaths }) => {
        // A secret that a variable or a replacement puts into a name stays a secret.
        if (secretPaths?.length) return [];
        const { name, namespace } = (substitution?.before ?? object).metadata;
        return [name, namespace];
      }),
    );
    return !this.names.has(text);
  }

  private addValue(text: string): void {
    if (this.isTelling(text.trim())) this.flow.values.add(text.trim()).add(Buffer.from(text).toString('base64'));
  }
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
