import { Binding, type ClusterLookup } from '../admission/binding.js';
import { isBinding, isPolicy, Policy } from '../admission/policy.js';
import { AdmissionRequest } from '../admission/request.js';
import { mapAt, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { isSecret, type KubeObject } from '../kubernetes/object.js';
import { describeKind, type KindInfo } from '../kubernetes/schema/catalog.js';
import { type Inventory, isFullySeen, type Member } from './inventory.js';

/** A policy or binding, and whether it was given to `check` or is one that the cluster applies. */
export interface PolicyObject {
  readonly rendered: RenderedObject;
  readonly isGiven: boolean;
}

/** A policy together with one binding that puts it into force. */
export interface Bound {
  readonly binding: Binding;
  readonly policy: PolicyObject;
  /** The binding's object. A given policy that has no binding stands in for one. */
  readonly by: PolicyObject;
}

/** The bindings that may take the objects of one kind. */
export interface Candidates {
  readonly all: readonly Bound[];
  /** Those that read a Namespace or parameters, so that their verdict may differ from cluster to cluster. */
  readonly inContext: readonly Bound[];
  /** The objects that have met all the other bindings in some cluster, and need not be judged by them again. */
  readonly passed: WeakSet<object>;
}

/** A given policy that nothing binds is meant to hold everywhere. */
const EVERYWHERE = { validationActions: ['Deny'] };

/** Compiles each policy, and prepares each object, once for all the clusters that share it. */
export class Admission {
  readonly #policies = new WeakMap<object, Policy>();
  readonly #bindings = new WeakMap<Policy, WeakMap<object, Binding>>();
  readonly #requests = new WeakMap<RenderedObject, { info: KindInfo | undefined; request: AdmissionRequest }>();
  /** A number for each binding, so that a list of them can be a key of `#passed`. */
  readonly #numbers = new Map<Binding, number>();
  readonly #passed = new WeakMap<KindInfo, Map<string, WeakSet<object>>>();

  compiled(object: KubeObject): Policy {
    return remember(this.#policies, object, () => new Policy(object));
  }

  /** `info` is left out for an object that no cluster applies. */
  request(rendered: RenderedObject, info?: KindInfo): AdmissionRequest {
    const known = this.#requests.get(rendered);
    if (known && known.info === info) return known.request;
    const { object, unknownPaths, secretPaths } = rendered;
    const { schema, resource, clusterScoped } = info ?? describeKind(object.apiVersion, object.kind);
    const holdsSecrets = isSecret(object) || Boolean(secretPaths?.length);
    const request = new AdmissionRequest(object, { schema, resource, clusterScoped, unknownPaths, holdsSecrets });
    this.#requests.set(rendered, { info, request });
    return request;
  }

  /** Joins policies to their bindings. Of two with one name, the later is used. */
  bind(definitions: readonly PolicyObject[]): { policies: PolicyObject[]; bound: Bound[]; unbound: PolicyObject[] } {
    const named = (test: (object: KubeObject) => boolean): Map<string | undefined, PolicyObject> =>
      new Map(
        definitions
          .filter(({ rendered }) => test(rendered.object))
          .map((each) => [each.rendered.object.metadata.name, each]),
      );
    const policies = named(isPolicy);
    const bound: Bound[] = [];
    const unbound: PolicyObject[] = [];
    const add = (policy: PolicyObject, by: PolicyObject, spec: object): void => {
      const compiled = this.compiled(policy.rendered.object);
      const known = remember(this.#bindings, compiled, () => new WeakMap());
      bound.push({ policy, by, binding: remember(known, spec, () => new Binding(compiled, spec)) });
    };
    for (const by of named(isBinding).values()) {
      const policy = policies.get(stringAt(by.rendered.object, ['spec', 'policyName']));
      if (policy) add(policy, by, mapAt(by.rendered.object, ['spec']));
      else unbound.push(by);
    }
    for (const policy of policies.values())
      if (policy.isGiven && !bound.some((each) => each.policy === policy)) add(policy, policy, EVERYWHERE);
    return { policies: [...policies.values()], bound, unbound };
  }

  /** Those of `bound` for the objects of this one's kind and scope. */
  candidates(bound: readonly Bound[], { rendered, info }: Member): Candidates {
    const request = this.request(rendered, info);
    const all = bound.filter(({ binding }) => binding.mayTake(request));
    const key = all
      .flatMap(({ binding }) =>
        binding.isSelfContained ? remember(this.#numbers, binding, () => this.#numbers.size) : [],
      )
      .join();
    return {
      all,
      inContext: all.filter(({ binding }) => !binding.isSelfContained),
      passed: remember(
        remember(this.#passed, info, () => new Map()),
        key,
        () => new WeakSet(),
      ),
    };
  }

  /** The Namespaces and parameters of a cluster. A given object takes the place of the cluster's own of that name. */
  lookup(inventory: Inventory, given: readonly RenderedObject[]): ClusterLookup {
    const byKind = new Map<string, ReadonlyMap<string, AdmissionRequest>>();
    const ofKind = (apiVersion: string, kind: string): ReadonlyMap<string, AdmissionRequest> =>
      remember(byKind, `${apiVersion} ${kind}`, () => {
        const isOfKind = ({ object }: RenderedObject): boolean =>
          object.kind === kind && object.apiVersion === apiVersion;
        const own = inventory.present.filter(({ rendered, isRemote }: Member) => !isRemote && isOfKind(rendered));
        const requests = [
          ...own.map(({ rendered, info }) => this.request(rendered, info)),
          ...given.filter(isOfKind).map((each) => this.request(each)),
        ];
        return new Map(
          requests.map((request) => [`${request.namespace ?? ''}/${request.object.metadata.name}`, request]),
        );
      });
    const lists = new Map<object, readonly AdmissionRequest[]>();
    let namespaces: ReadonlyMap<string, AdmissionRequest> | undefined;
    return {
      namespace(name) {
        namespaces ??= ofKind('v1', 'Namespace');
        return namespaces.get(`/${name}`);
      },
      objectsOf: (paramKind) =>
        remember(lists, paramKind, () => [...ofKind(paramKind.apiVersion, paramKind.kind).values()]),
      isComplete: isFullySeen(inventory),
    };
  }
}
