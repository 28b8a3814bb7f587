import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import type { Location } from '../diagnostics/diagnostic.js';
import { locateField } from '../flux/locate.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { locate } from '../yaml/locate.js';
import { findingKey } from './baseline.js';
import { type Finding, nameOf } from './findings.js';

/** A finding as plain data, which can be sent from one thread to another. */
export interface PlacedFinding extends Omit<Finding, 'at' | 'path' | 'line' | 'owner' | 'see' | 'skipped'> {
  readonly place: Location;
  /** Where its object is written. `place` may be in another file, such as a patch. */
  readonly sourceFile: string;
  /** The name of its object, if it has one. */
  readonly object?: string;
  /** The file of the chart that made that object. */
  readonly template?: string;
  /** It stays the same when lines and files move. */
  readonly key: string;
}

/** Looks up where findings are, once for all the clusters that share the object as kustomize built it. */
export class Places {
  readonly #known = new WeakMap<object, Map<string, Location>>();

  constructor(readonly tree: FileTree) {}

  /** To find a line, a build runs again, so the getters wait until they are asked. Sending one to a thread asks them all. */
  place(finding: Finding): PlacedFinding {
    const { severity, code, at, problem, example, hint, see, fold, stopsRender, isNeverOld, sensitive } = finding;
    const places = this;
    return {
      ...{ severity, code, problem, example, fold, stopsRender, isNeverOld, sensitive },
      sourceFile: at.source.file,
      ...('object' in at && { object: nameOf(at), template: (at as RenderedObject).template }),
      get place() {
        return places.#locate(finding);
      },
      get hint() {
        const seen = see && locate(see.at.tree ?? places.tree, see.at.source);
        return seen ? `${hint} ${see.what} is at ${seen.file}:${seen.line ?? 1}.` : hint;
      },
      get key() {
        return findingKey(finding);
      },
    };
  }

  #locate({ at, path, code, line, owner }: Finding): Location {
    if (line !== undefined) return { file: at.source.file, line };
    if (!('object' in at)) return locate(at.tree ?? this.tree, at.source);
    const part = code === 'unknown-field' || code === 'unused-variable' ? 'key' : 'value';
    const known = remember(this.#known, at.trace ?? at, () => new Map());
    const key = [part, at.source.file, owner?.source.file, owner?.source.document, owner?.source.path, ...path];
    return remember(known, key.join('\0'), () => locateField(this.tree, at, path, part, owner));
  }
}
