import { listAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { Unknown } from '../kubernetes/cel/run.js';
import { type Requirement, requirementsOf } from '../kubernetes/selector.js';
import { type AdmissionRequest, OPERATIONS, type Operation } from './request.js';

/** Unknown where the answer depends on what only the cluster knows. */
export type Match = boolean | Unknown;

/** Gives a label's value, or undefined if it is not set. */
export type Labels = (key: string) => unknown;

const OTHER_VERSION = new Unknown('the object in another API version');

/** False if any is, else unknown if any is. */
export function both(left: Match, right: Match): Match {
  return left === false || right === false ? false : left === true ? right : left;
}

export function labelsOf(request: AdmissionRequest): Labels {
  const { labels, name } = request.known.metadata;
  return (key) => {
    if (key === 'kubernetes.io/metadata.name' && request.isNamespace) return name;
    return labels instanceof Unknown ? labels : valueAt(labels, [key]);
  };
}

/** A LabelSelector of the API, for labels of which some may be unknown. */
export class LabelSelector {
  readonly #requirements: readonly Requirement[];

  constructor(source: unknown) {
    this.#requirements = requirementsOf(source);
  }

  get isEmpty(): boolean {
    return this.#requirements.length === 0;
  }

  matches(labels: Labels): Match {
    return this.#requirements.reduce<Match>((match, { key, isMetBy }) => {
      const value = labels(key);
      return both(match, value instanceof Unknown ? value : isMetBy(value));
    }, true);
  }
}

/** A policy's `matchConstraints`, or a binding's `matchResources`. */
export class MatchResources {
  readonly namespaceSelector: LabelSelector;
  readonly objectSelector: LabelSelector;
  /** Whether it can tell two objects of one kind and scope apart by name. */
  readonly namesObjects: boolean;
  readonly #rules: readonly unknown[];
  readonly #exclusions: readonly unknown[];
  readonly #isExact: boolean;
  readonly #versions = new Map<string, Match>();

  constructor(source: unknown) {
    this.namespaceSelector = new LabelSelector(valueAt(source, ['namespaceSelector']));
    this.objectSelector = new LabelSelector(valueAt(source, ['objectSelector']));
    this.#rules = listAt(source, ['resourceRules']);
    this.#exclusions = listAt(source, ['excludeResourceRules']);
    this.#isExact = valueAt(source, ['matchPolicy']) === 'Exact';
    this.namesObjects = [...this.#rules, ...this.#exclusions].some(
      (rule) => listAt(rule, ['resourceNames']).length > 0,
    );
  }

  /** The operations for which its rules take the object, whatever its version. */
  operations(request: AdmissionRequest): Operation[] {
    return OPERATIONS.filter((operation) => {
      const covers = (rule: unknown): boolean =>
        coversResource(rule, request, operation) && (!this.#isExact || lists(rule, 'apiVersions', request.version));
      return !this.#exclusions.some(covers) && (this.#rules.length === 0 || this.#rules.some(covers));
    });
  }

  /** The server converts an object to the version that a rule names, and an expression sees that. */
  takesVersion(request: AdmissionRequest): Match {
    const takes = (rule: unknown): boolean =>
      lists(rule, 'apiVersions', request.version) && OPERATIONS.some((each) => coversResource(rule, request, each));
    const find = (): Match => this.#rules.some(takes) || OTHER_VERSION;
    return this.namesObjects ? find() : remember(this.#versions, request.kindAndScope, find);
  }
}

function lists(rule: unknown, field: string, wanted: string): boolean {
  return listAt(rule, [field]).some((value) => value === '*' || value === wanted);
}

function coversResource(rule: unknown, request: AdmissionRequest, operation: Operation): boolean {
  const names = listAt(rule, ['resourceNames']);
  const otherScope = request.namespace === undefined ? 'Namespaced' : 'Cluster';
  return (
    lists(rule, 'operations', operation) &&
    lists(rule, 'apiGroups', request.group) &&
    listAt(rule, ['resources']).some((name) => ['*', request.resource].includes(String(name).replace(/\/\*$/, ''))) &&
    valueAt(rule, ['scope']) !== otherScope &&
    (names.length === 0 || names.includes(request.object.metadata.name))
  );
}
