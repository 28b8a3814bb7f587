import { listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { Unknown } from '../kubernetes/cel/run.js';
import { both, LabelSelector, type Labels, labelsOf, type Match, MatchResources } from './match.js';
import type { Policy, Verdict } from './policy.js';
import type { AdmissionRequest, Operation } from './request.js';

/** What a binding looks up in its cluster. */
export interface ClusterLookup {
  /** Undefined if no manifest makes it. */
  namespace(name: string): AdmissionRequest | undefined;
  objectsOf(paramKind: NonNullable<Policy['paramKind']>): readonly AdmissionRequest[];
  /** Nothing that Flux applies was left unseen. */
  readonly isComplete: boolean;
}

/** The binding's parameters do not exist, and it says to refuse every object then. */
export interface NoParams {
  readonly is: 'no-params';
}

const UNSEEN_NAMESPACE = new Unknown('a Namespace that no manifest makes');
const UNSEEN_PARAMS = new Unknown('parameters that no manifest makes');
const NOTHING: readonly never[] = [];

interface Judged {
  readonly params: AdmissionRequest | undefined;
  readonly namespace: unknown;
  readonly verdicts: readonly Verdict[];
}

/** A policy under one ValidatingAdmissionPolicyBinding. It may serve any number of clusters. */
export class Binding {
  /** `Warn` and `Audit` let the object in. */
  readonly denies: boolean;
  /** Its verdict on an object is the same in every cluster: it looks at no Namespace and no parameters. */
  readonly isSelfContained: boolean;
  readonly #namesObjects: boolean;
  readonly #filters: readonly MatchResources[];
  readonly #paramRef: unknown;
  readonly #paramSelector: LabelSelector;
  readonly #operationsByKind = new Map<string, readonly Operation[]>();
  readonly #judged = new WeakMap<AdmissionRequest, Judged[]>();

  constructor(
    readonly policy: Policy,
    spec: unknown,
  ) {
    this.denies = listAt(spec, ['validationActions']).includes('Deny');
    this.#filters = [policy.constraints, new MatchResources(valueAt(spec, ['matchResources']))];
    this.#paramRef = valueAt(spec, ['paramRef']);
    this.#paramSelector = new LabelSelector(mapAt(this.#paramRef, ['selector']));
    this.#namesObjects = this.#filters.some(({ namesObjects }) => namesObjects);
    this.isSelfContained =
      !policy.readsNamespace &&
      !(policy.paramKind && this.#paramRef) &&
      this.#filters.every(({ namespaceSelector }) => namespaceSelector.isEmpty);
  }

  /** False if it takes no object of this one's kind and scope. */
  mayTake(request: AdmissionRequest): boolean {
    return this.#namesObjects || this.#operations(request).length > 0;
  }

  judge(request: AdmissionRequest, cluster: ClusterLookup): readonly (Verdict | NoParams)[] {
    const operations = this.#operations(request);
    if (operations.length === 0) return NOTHING;
    const namespace =
      request.namespace === undefined || this.isSelfContained
        ? undefined
        : (cluster.namespace(request.namespace) ?? UNSEEN_NAMESPACE);
    const match = this.#selects(request, namespace);
    if (match === false) return NOTHING;
    const allParams = this.#params(request, cluster);
    if (allParams.length === 0) {
      if (!cluster.isComplete) return [notEvaluated(UNSEEN_PARAMS)];
      const refuses = this.policy.failsClosed && valueAt(this.#paramRef, ['parameterNotFoundAction']) === 'Deny';
      return !refuses ? NOTHING : match === true ? [{ is: 'no-params' }] : [notEvaluated(match)];
    }
    const verdicts =
      allParams.length === 1
        ? this.#judgeWith(request, allParams[0], namespace, operations)
        : allParams.flatMap((params) => this.#judgeWith(request, params, namespace, operations));
    // An object that meets the policy passes, even if it is not known whether the policy applies to it.
    return match === true || verdicts.length === 0 ? verdicts : [notEvaluated(match)];
  }

  #operations(request: AdmissionRequest): readonly Operation[] {
    const find = (): Operation[] => {
      // So that a policy cannot lock its own repair out, the server runs none on policies and bindings.
      if (request.group === 'admissionregistration.k8s.io' && request.object.kind.includes('AdmissionPolicy'))
        return [];
      const [ofPolicy = [], ofBinding = []] = this.#filters.map((filter) => filter.operations(request));
      return ofPolicy.filter((operation) => ofBinding.includes(operation));
    };
    return this.#namesObjects ? find() : remember(this.#operationsByKind, request.kindAndScope, find);
  }

  #selects(request: AdmissionRequest, namespace: AdmissionRequest | Unknown | undefined): Match {
    let match = this.policy.constraints.takesVersion(request);
    for (const { objectSelector, namespaceSelector } of this.#filters) {
      if (!objectSelector.isEmpty) match = both(match, objectSelector.matches(labelsOf(request)));
      const holder = request.isNamespace ? request : namespace;
      if (namespaceSelector.isEmpty || !holder) continue;
      const onlyName: Labels = (key) => (key === 'kubernetes.io/metadata.name' ? request.namespace : holder);
      match = both(match, namespaceSelector.matches(holder instanceof Unknown ? onlyName : labelsOf(holder)));
    }
    return match;
  }

  #params(request: AdmissionRequest, cluster: ClusterLookup): readonly (AdmissionRequest | undefined)[] {
    const { paramKind } = this.policy;
    if (!paramKind || !this.#paramRef) return [undefined];
    const name = stringAt(this.#paramRef, ['name']);
    const namespace = stringAt(this.#paramRef, ['namespace']) || request.namespace;
    return cluster
      .objectsOf(paramKind)
      .filter((each) =>
        name ? each.object.metadata.name === name : this.#paramSelector.matches(labelsOf(each)) !== false,
      )
      .filter((each) => each.namespace === undefined || each.namespace === namespace);
  }

  /** Clusters share most of their objects, so each is judged once for the same parameters. */
  #judgeWith(
    request: AdmissionRequest,
    params: AdmissionRequest | undefined,
    namespace: AdmissionRequest | Unknown | undefined,
    operations: readonly Operation[],
  ): readonly Verdict[] {
    const { policy } = this;
    const read = policy.readsNamespace ? namespace : undefined;
    const known = this.#judged.get(request)?.find((each) => each.params === params && each.namespace === read);
    if (known) return known.verdicts;
    const verdicts: Verdict[] = [];
    for (const operation of operations) {
      for (const verdict of policy.judge(request, { operation, params, namespace }))
        if (!verdicts.some((other) => isSame(other, verdict))) verdicts.push(verdict);
      if (!policy.readsOperation) break;
    }
    // A pass under a self-contained binding is not kept here: the caller keeps one mark for all such bindings.
    if (verdicts.length > 0 || !this.isSelfContained)
      remember(this.#judged, request, () => []).push({ params, namespace: read, verdicts });
    return verdicts;
  }
}

function isSame(left: Verdict, right: Verdict): boolean {
  return left.is === right.is && left.expression === right.expression;
}

function notEvaluated({ what }: Unknown): Verdict {
  return { is: 'not-evaluated', expression: ['spec'], reason: `needs ${what}` };
}
