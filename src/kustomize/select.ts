import { type GoPattern, goPattern } from '../base/go-pattern.js';
import { fail } from '../diagnostics/diagnostic.js';
import { parseSelector } from '../kubernetes/selector.js';
import { NeedsKustomize } from './files.js';
import type { PatchTarget } from './kustomization.js';
import { metadataPairs, originalId, type Resource } from './resource.js';

/** A user's Go regular expression. `wrap` adds what kustomize puts around it, such as anchors. */
export function userPattern(expression: string, wrap: (expression: string) => string): GoPattern {
  return (
    goPattern(wrap(expression)) ??
    fail('invalid-pattern', `"${expression}" is not a regular expression`, {
      hint: 'Write ".*" for any text, and a backslash before a symbol that stands for itself.',
    })
  );
}

export function matcher(expression: string | undefined): (text: string) => boolean {
  if (!expression) return () => true;
  if (/^[\w-]+$/.test(expression)) return (text) => text === expression;
  // The dots of an API group mean the same to JavaScript, and are not worth loading Go's engine for.
  if (/^[\w.-]+$/.test(expression)) {
    const dotted = new RegExp(`^${expression.replaceAll('.', '[^\n]')}$`, 'u');
    return (text) => dotted.test(text);
  }
  const pattern = userPattern(expression, (inner) => `^(?:${inner})$`);
  return (text) => pattern.test(text);
}

export function pairMatcher(selector: string | undefined, key: 'labels' | 'annotations'): (node: unknown) => boolean {
  if (!selector) return () => true;
  if (/[<>]/.test(selector)) throw new NeedsKustomize(`the selector ${selector}`);
  const matches = parseSelector(selector);
  return (node) => matches(metadataPairs(node, key));
}

/** A name or namespace matches as it is now or as it first was. */
export function targetMatcher(target: PatchTarget): (resource: Resource) => boolean {
  const group = matcher(target.group);
  const version = matcher(target.version);
  const kind = matcher(target.kind);
  const name = matcher(target.name);
  const namespace = matcher(target.namespace);
  const labels = pairMatcher(target.labelSelector, 'labels');
  const annotations = pairMatcher(target.annotationSelector, 'annotations');
  return (resource) => {
    const { id, node } = resource;
    if (!kind(id.kind) || !group(id.group) || !version(id.version)) return false;
    const original = originalId(resource);
    return (
      (name(id.name) || name(original.name)) &&
      (namespace(id.namespace) || namespace(original.namespace)) &&
      labels(node) &&
      annotations(node)
    );
  };
}
