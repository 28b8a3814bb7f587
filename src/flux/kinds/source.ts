import { stringAt } from '../../base/data.js';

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
