// Secrets that are written inside another object: in a ResourceSet's templates, or among a chart's values.
import { type DataPath, isCollection, isMap } from '../base/data.js';
import type { KubeObject } from '../kubernetes/object.js';

const EXPRESSION_ONLY = /^\s*["']?(?:<<.*>>|\{\{.*\}\}|\$\{\w+\})["']?\s*$/;
const SECRET_KIND = /^\s*(?:- )?kind: *["']?Secret["']?\s*$/m;

export interface EmbeddedSecrets {
  /** The values of those that are written as data. */
  readonly values: DataPath[];
  /** The texts that hold some as YAML. */
  readonly texts: DataPath[];
}

export function embeddedSecrets({ apiVersion, kind, spec }: KubeObject): EmbeddedSecrets {
  const found: EmbeddedSecrets = { values: [], texts: [] };
  const path: (string | number)[] = ['spec'];
  const visit = (value: unknown): void => {
    if (typeof value === 'string' && value.includes('Secret') && SECRET_KIND.test(value)) found.texts.push([...path]);
    if (!isCollection(value)) return;
    if (isMap(value) && value.kind === 'Secret' && value.apiVersion === 'v1') {
      for (const field of ['data', 'stringData']) {
        const entries = Object.entries(isMap(value[field]) ? value[field] : {});
        for (const [key, text] of entries)
          if (!EXPRESSION_ONLY.test(String(text))) found.values.push([...path, field, key]);
      }
      return;
    }
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      path.push(key);
      visit(inner);
      path.pop();
    }
  };
  // Kubernetes' own kinds hold no objects, and a Kustomization's patches are hidden whole.
  if (apiVersion.includes('.') && kind !== 'CustomResourceDefinition' && kind !== 'Kustomization') visit(spec);
  return found;
}

/** A template of YAML documents, with `hide` applied to its Secrets' values. It cannot be parsed, so this goes by lines. */
export function withoutSecretLines(text: string, hide: (clear: string) => string): string {
  const inBlock = (block: string): string => {
    const keyIndent = /^ */.exec(block.replace(/^(?: *(?:<<|\{\{).*\n)*/, ''))?.[0] ?? '';
    const line = new RegExp(`^(${keyIndent}[\\w.-]+: *| *)(\\S.*)$`, 'gm');
    return block.replace(line, (whole, start: string, value: string) =>
      EXPRESSION_ONLY.test(value) || /^[|>][-+]?$/.test(value) ? whole : start + hide(value),
    );
  };
  const inDocument = (document: string): string =>
    document.replace(
      /^( *)((?:stringData|data): *)(.*)\n?((?:(?:\1 .*|(?: *(?:<<|\{\{).*)?)\n|\1 .*$)*)/gm,
      (whole, indent: string, key: string, inline: string, block: string) =>
        `${indent}${key}${inline && !EXPRESSION_ONLY.test(inline) ? hide(inline) : inline}${whole.includes('\n') ? '\n' : ''}${inBlock(block)}`,
    );
  return text
    .split(/(?=^---)/m)
    .map((document) => (SECRET_KIND.test(document) ? inDocument(document) : document))
    .join('');
}
