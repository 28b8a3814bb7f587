import { suggest } from '../../diagnostics/wording.js';
import type { Graph } from '../../graph/graph.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import type { Declaration, Dialect, Pin, TemplatePart, Value, ValueLayer, WrittenEntry } from '../model.js';
import type { Report } from '../report.js';
import { DNS_LABEL } from '../schema/common.js';
import { isSecretSubstitution } from '../schema/substitution.js';
import { warnIfOutsideConstraint } from './constraints.js';
import { reportDisagreement } from './settings.js';

/** One `values` map. */
export interface ValueSet {
  readonly layer: ValueLayer;
  readonly values: Readonly<Record<string, string>>;
  /** The place of the block that holds `values`. */
  readonly source: SourceRef;
  /** The group or Terraform output that a value came through. */
  readonly via?: (name: string) => string | undefined;
  readonly priority?: number;
}

export function entryValues({ entry: { values }, source, group }: WrittenEntry): ValueSet | undefined {
  if (!values) return undefined;
  return group === undefined
    ? { layer: 'entry', values, source }
    : { layer: 'group-entry', values, source, via: () => group.name, priority: group.priority };
}

export interface ValueContext {
  /** Lowest first. */
  readonly sets: readonly ValueSet[];
  readonly dialect: Dialect;
  readonly instance: string;
  readonly graph: Graph;
  /** Names whose lack of a value has been reported in another way. */
  readonly reportedElsewhere: ReadonlySet<string>;
}

/** A value from a `values` map. A fleet has very many, and few are ever asked where they were written. */
class GivenValue implements Value {
  readonly text: string;
  readonly layer: ValueLayer;

  constructor(
    private readonly set: ValueSet,
    private readonly name: string,
    readonly overrides: Value | undefined,
  ) {
    this.text = set.values[name] as string;
    this.layer = set.layer;
  }

  get source(): SourceRef {
    return below(this.set.source, 'values', this.name);
  }

  get via(): string | undefined {
    return this.set.via?.(this.name);
  }

  get priority(): number | undefined {
    return this.set.priority;
  }
}

/** In the 1.15 dialect `${namespace}` is always the kustomization's namespace, whatever is declared or given. */
export function isBuiltIn(name: string, dialect: Dialect): boolean {
  return name === 'namespace' && dialect === '1.15';
}

/** The winning value of each name that a part declares. */
export function resolveValues(part: TemplatePart, context: ValueContext, report: Report): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const declaration of part.declarations.values()) {
    const { name } = declaration;
    if (isBuiltIn(name, context.dialect)) {
      const { fallback } = declaration;
      if (fallback && fallback.text !== (part.spec.namespace?.default ?? 'default'))
        warnNamespaceIgnored(fallback.source, report);
      continue;
    }
    let value = declaration.fallback;
    for (const set of context.sets) {
      if (Object.hasOwn(set.values, name)) value = new GivenValue(set, name, value);
    }
    if (value) {
      values.set(name, value);
      checkValue(declaration, value, context.graph, report);
    } else if (!isSecretSubstitution(declaration.substitution) && !context.reportedElsewhere.has(name)) {
      report.error('missing-value', `"${name}" has no value in "${context.instance}"`, {
        at: below(declaration.source, 'name'),
        hint: 'Give it a default here, or set it in the values of the cluster, its entry or a group.',
      });
    }
  }
  return values;
}

function checkValue({ name, substitution }: Declaration, value: Value, graph: Graph, report: Report): void {
  if (value.layer === 'group' || value.layer === 'group-entry') {
    for (let rival = value.overrides; rival?.layer === value.layer; rival = rival.overrides) {
      if (rival.priority !== value.priority) break;
      if (rival.text !== value.text)
        reportDisagreement(`the value "${name}"`, [rival.via, value.via], value.source, report);
    }
  }
  if (isSecretSubstitution(substitution)) {
    report.warning('secret-overridden', `"${name}" is a secret, but this literal overrides its store`, {
      at: value.source,
      sensitive: true,
      hint: 'The literal is written in clear into the build. Remove it, unless it is no real secret.',
    });
  } else if (substitution.type === 'namespace' && !DNS_LABEL.test(value.text)) {
    report.error('invalid-namespace', `"${name}" must be a namespace name, and "${value.text}" is not`, {
      at: value.source,
      hint: 'Use at most 63 lower-case letters, digits and "-", with a letter or digit at each end.',
    });
  } else if (substitution.type === 'version' || substitution.type === 'helm') {
    if (value.text[0] !== '[' && value.text[0] !== '{') warnIfOutsideConstraint(substitution, value, graph, report);
    else {
      const hint = 'Write the version alone, as in 1.2.3.';
      report.error('invalid-field', `"${name}" is a version, and cannot be a list or a map`, {
        at: value.source,
        hint,
      });
    }
  } else if (value.text.includes('\n') && value.text.trimEnd().includes('\n')) {
    report.warning('value-loses-newlines', `Flux deletes the line breaks in "${name}" when it substitutes`, {
      at: value.source,
      hint: 'Put it on one line, or move the text into a manifest.',
    });
  }
}

/** Reports the names in a `values` map that reach nothing. In an entry that is surely a mistake, so an error. */
export function reportUnknownValues(
  set: ValueSet,
  declared: ReadonlySet<string>,
  scope: {
    readonly owner: string;
    readonly dialect: Dialect;
    readonly pin?: Pin;
    /** Under a pin: whether the templates declare the name as they are now. */
    readonly isCurrent?: (name: string) => boolean;
  },
  report: Report,
): void {
  for (const name of Object.keys(set.values)) {
    if (isBuiltIn(name, scope.dialect)) {
      warnNamespaceIgnored(below(set.source, 'values', name), report);
    } else if (!declared.has(name) && scope.pin && scope.isCurrent?.(name)) {
      warnNotAtPin(`the value "${name}"`, below(set.source, 'values', name), scope.pin, report);
    } else if (!declared.has(name)) {
      const isEntry = set.layer === 'entry' || set.layer === 'group-entry';
      const at = below(set.source, 'values', name);
      // It may be a secret under a misspelled name.
      const finding = { at, onKey: true, hint: suggest(name, declared, 'values'), sensitive: true };
      if (isEntry) report.error('undeclared-value', `${scope.owner} declares no value "${name}"`, finding);
      else report.warning('unused-value', `${scope.owner} declares the value "${name}"`, finding);
    }
  }
}

/** Clusters and groups stay current, so they may be ahead of a pin. That must not stand in the way of a rollback. */
export function warnNotAtPin(subject: string, at: SourceRef, pin: Pin, report: Report): void {
  report.warning('not-at-pin', `${subject} has no effect at ${pin.name}, where the template does not have it yet`, {
    at,
    onKey: true,
    sensitive: true,
    hint: 'It takes effect when the pin moves to a revision that has it.',
  });
}

function warnNamespaceIgnored(at: SourceRef, report: Report): void {
  report.warning(
    'namespace-ignored',
    'the value "namespace" is ignored: ${namespace} is always namespace.default, or the "namespace" field of the entry',
    {
      at,
      hint: 'To move an instance, set the "namespace" field of its entry in the cluster, beside "values".',
    },
  );
}
