/** The writes to the fields of one object, as they may be shown. */

import { covers, type DataPath, isCollection, mapAt, mergeMaps, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { stepsOf, type Write, writesTo } from '../cluster/provenance.js';
import { MASK } from '../cluster/redact.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { compareValues, dataPath, formatSteps, sameMeaning } from '../diff/compare.js';
import { placeOfField } from '../flux/writes.js';
import { valuesOf } from '../helm/values.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import { looseData } from '../kustomize/node.js';
import type { Step } from '../kustomize/step.js';
import type { ClusterView } from './cluster-view.js';
import { type Field, fieldsNamed, leavesOf } from './field-name.js';
import { type ValuesLayer, valuesLayers } from './helm-values.js';
import type { FieldWrite } from './model.js';

const VALUES = ['spec', 'values'];

/** A write, with the number of steps that came after it. */
type AgedWrite = FieldWrite & { readonly age: number };

interface KnownField extends Field {
  /** The step that took it out, if the object no longer has it. */
  readonly removal?: { readonly step: Step; readonly file?: string; readonly line?: number };
}

export class ObjectWrites {
  readonly #shown: KubeObject;
  readonly #layers: readonly ValuesLayer[];
  readonly #snapshots = new Map<Step, KubeObject>();

  constructor(
    private readonly rendered: RenderedObject,
    private readonly view: ClusterView,
    private readonly isDeleted = false,
  ) {
    this.#shown = view.redactor.object(rendered);
    this.#layers = isHelmRelease(rendered.object) && !isDeleted ? valuesLayers(rendered, view) : [];
  }

  /** The fields that it has or once had. Masking may hide a key, and such a field is left out. */
  fields(): KnownField[] {
    const { object } = this.rendered;
    const present = [...leavesOf(object)].filter(({ path }) => valueAt(this.#shown, path) !== undefined);
    // The keys inside a Secret's values are part of the secret.
    const layered = this.#layers.flatMap(({ values, isSecret, isSingle }) =>
      values && (!isSecret || isSingle) && Object.keys(values).length > 0
        ? [...leavesOf(values, { path: VALUES, steps: VALUES })]
        : [],
    );
    const all = new Map<string, KnownField>();
    for (const field of [...present, ...layered, ...this.#removed()])
      remember(all, formatSteps(field.steps), () => field);
    return [...all.values()];
  }

  /** The writes to the fields that `words` name, or else to all, oldest first. */
  writes(words: readonly string[] | undefined): FieldWrite[] {
    const fields = words ? fieldsNamed(words, this.fields()) : this.fields();
    const inValues =
      words?.[0] === 'values' ? words.slice(1) : words?.[0] === 'spec' && words[1] === 'values' ? words.slice(2) : [];
    if (fields.length === 0 && inValues.length > 0)
      fields.push({ path: [...VALUES, ...inValues], steps: [...VALUES, ...inValues] });
    const writes = fields.flatMap((field) => this.#withLayers(field, this.#own(field), words !== undefined));
    return writes.sort((left, right) => right.age - left.age).map(({ age: _age, ...write }) => write);
  }

  #removed(): KnownField[] {
    const edits = stepsOf(
      this.rendered,
      this.view.around,
      ({ kind, node }) => node !== undefined && /^(?:patch|generator|replacement)$/.test(kind),
    );
    return edits.flatMap((removal) => {
      const { previous, node } = removal.step;
      if (!previous) return [];
      const old = looseData(previous.node);
      return compareValues(old, looseData(node))
        .filter(({ before, after }) => before !== undefined && after === undefined)
        .flatMap(({ path: steps, before }) => [...leavesOf(before, { path: dataPath(old, steps) ?? [], steps })])
        .filter(({ path }) => valueAt(this.#snapshot(previous), path) !== undefined)
        .map((field) => ({ ...field, removal }));
    });
  }

  #own({ path, steps, removal }: KnownField): AgedWrite[] {
    const { rendered, view } = this;
    const field = view.redactor.text(formatSteps(steps));
    const maker = rendered.release ?? rendered.madeBy;
    if (maker) {
      const { file, line, revision } = placeOfField(maker, ['spec'], view.around);
      const value = valueAt(this.#shown, path);
      return value === undefined
        ? []
        : [{ field, file, line, revision, value, by: rendered.release ? 'chart' : 'template', age: 0 }];
    }
    const writes = writesTo(rendered, removal ? steps : path, view.around);
    const isUnknown = !removal && covers(rendered.unknownPaths ?? [], path) && !rendered.encrypted;
    return writes.map((write, index): AgedWrite => {
      const { by, file, line, revision, age, inComponent, kustomization, variable, copied } = write;
      return {
        ...{ field, file, line, revision, value: this.#valueOf(write, removal ? undefined : path), by, age },
        ...(write.value === undefined && { removed: true }),
        ...(isUnknown && index === writes.length - 1 && { unknown: true }),
        ...{ inComponent, kustomization: kustomization && view.redactor.text(kustomization), variable },
        copied: copied && {
          object: copied.object,
          field: copied.field,
          file: copied.file,
          line: copied.line,
          revision: copied.revision,
        },
      };
    });
  }

  /** The object after a step, masked under its final name, by which the cluster knows what feeds a Secret. */
  #snapshot(step: Step): KubeObject {
    return remember(this.#snapshots, step, () => {
      const data = looseData(step.node) as KubeObject;
      const { apiVersion, metadata } = this.rendered.object;
      const object = {
        ...data,
        apiVersion,
        metadata: { ...data.metadata, name: metadata.name, namespace: metadata.namespace },
      };
      const { source, encrypted, unknownPaths } = this.rendered;
      const shown = this.view.redactor.object({ object, source, encrypted, unknownPaths });
      return {
        ...shown,
        apiVersion: data.apiVersion,
        metadata: { ...shown.metadata, name: data.metadata?.name, namespace: data.metadata?.namespace },
      };
    });
  }

  /** A value that was later overwritten is as secret as the one that took its place. */
  #valueOf({ value, at, copied }: Write, path: DataPath | undefined): unknown {
    if (value === undefined) return null;
    const [final, shown] = [this.rendered.object, this.#shown].map((object) => path && valueAt(object, path));
    if (copied?.kind === 'Secret' && /^(?:data|stringData)\b/.test(copied.field)) return MASK;
    if (path && sameMeaning(value, final)) return shown ?? null;
    const then = at ? valueAt(this.#snapshot(at.step), at.path) : value;
    // The text around a variable is public even where the variable's value is not.
    const isTemplate = typeof value === 'string' && value.includes('${') && then === value;
    if (path && !sameMeaning(final, shown) && !isTemplate) return MASK;
    return then === undefined ? MASK : then;
  }

  /** Puts the layers of `valuesFrom` around the release's own writes, so that the one which wins comes last. */
  #withLayers({ path, steps, removal }: KnownField, own: AgedWrite[], withUnseen: boolean): AgedWrite[] {
    if (this.isDeleted || this.#layers.length === 0 || path[0] !== 'spec' || path[1] !== 'values' || path.length < 3)
      return own;
    const inner = path.slice(2);
    const field = formatSteps(steps);
    const inline = removal ? undefined : valueAt(this.rendered.object, path);
    const winner = valueAt(this.#merged(), inner);
    const layered = this.#layers.flatMap((layer): (AgedWrite & { clear?: unknown })[] => {
      const clear = valueAt(layer.values, inner);
      const isUnseen = !layer.values && !layer.isSingle;
      if (isUnseen ? !withUnseen || inline !== undefined : clear === undefined) return [];
      const { file, line, revision } = layer.placeOf(inner);
      const value = isUnseen ? null : isCollection(clear) && layer.isSecret ? MASK : layer.shown(clear);
      return [
        {
          field,
          file,
          line,
          revision,
          value,
          by: 'valuesFrom',
          from: layer.from,
          age: Infinity,
          clear,
          ...(isUnseen && { unknown: true }),
        },
      ];
    });
    const inlineWins = inline !== undefined && (winner === undefined || sameMeaning(winner, inline));
    // A later list replaces an earlier one whole, so an item that only a layer has may be in no value at all.
    const isDropped = winner === undefined && inline === undefined && layered.some(({ clear }) => clear !== undefined);
    // Writes are sorted oldest first, so this puts the layers before or after all of the release's own.
    const age = inlineWins ? Number.MAX_SAFE_INTEGER : Number.MIN_SAFE_INTEGER;
    const writes = [...own, ...layered.map(({ clear: _clear, ...write }) => ({ ...write, age }))];
    if (!isDropped) return writes;
    const { file, line, revision } = placeOfField(this.rendered, path, this.view.around);
    return [...writes, { field, file, line, revision, value: null, removed: true, by: 'valuesFrom', age }];
  }

  #mergedValues: unknown;

  #merged(): unknown {
    const { rendered, view } = this;
    this.#mergedValues ??=
      orNothing(() => valuesOf(rendered, view.cluster, false).values) ??
      [...this.#layers.map(({ values = {} }) => values), mapAt(rendered.object, VALUES)].reduce(mergeMaps, {});
    return this.#mergedValues;
  }
}
