/** What Flux does not read, something else may: a script, a workflow, or a controller that an object gives a path. */

import { posix } from 'node:path';
import { groupsByKey } from '../base/group-by.js';
import { Mentions } from '../cluster/mentions.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { findKustomizationFile, isKustomizationFile } from '../kustomize/kustomization-file.js';
import { type FileTree, foldersOf, isWithin, joinPath, readText } from '../workspace/tree/tree.js';

/** These name files without reading them: prose, and lists of what to pass over or who owns it. */
const ONLY_NAMES = /\.(?:mdx?|rst|adoc|html|svg|lock|baseline)$|(?:ignore|attributes|CODEOWNERS|-lock\.json)$/;
const COMMENT = /(?:^|\s)#.*/g;
const WORD = /[\w@+./*-]+/g;

export interface Survey {
  readonly tree: FileTree;
  /** Every file of the repository. */
  readonly files: readonly string[];
  /** The manifests, patches and charts that Flux does not read. */
  readonly unread: ReadonlySet<string>;
  /** The files that it does. */
  readonly read: ReadonlySet<string>;
}

/** Each file that names some of the unread ones, with all that those lead to. */
export function otherReaders(survey: Survey): Map<string, ReadonlySet<string>> {
  const { tree, files, unread } = survey;
  const targets = targetsOf(survey);
  const byLastName = groupsByKey(targets, (path) => posix.basename(path));
  const namesakes = groupsByKey(files, (file) => posix.basename(file));

  function named(word: string, folder: string, isManifest: boolean): string[] {
    // What comes before a variable or after a wildcard is not known, so the end of a path is enough.
    const path = word.replace(/\/[^/]*\*.*|\/+$/, '');
    const tail = path.replace(/^(?:\.{0,2}\/)+/, '');
    const alike = byLastName.get(tail.slice(tail.lastIndexOf('/') + 1));
    if (!alike) return [];
    const exact = alike.filter((target) => target === tail || target === joinPath(folder, path));
    if (isManifest || exact.length > 0 || tree.kind(tail) !== undefined) return exact;
    const [, ...inner] = tail.split('/');
    const ends = [tail, inner.join('/')].filter((end) => end.includes('/') || namesakes.get(end)?.length === 1);
    return alike.filter((target) => ends.some((end) => `/${target}`.endsWith(`/${end}`)));
  }

  const readers = new Map<string, ReadonlySet<string>>();
  for (const file of files) {
    if (ONLY_NAMES.test(file) || isKustomizationFile(file)) continue;
    const text = orNothing(() => readText(tree, file)) ?? '';
    // An object is full of words that happen to be names of folders, so only a whole path counts there.
    const isManifest = unread.has(file) || survey.read.has(file);
    const words = new Set(text.replace(COMMENT, '').match(WORD));
    const paths = [...words].flatMap((word) =>
      isManifest && !word.includes('/') ? [] : named(word, posix.dirname(file), isManifest),
    );
    if (paths.length === 0) continue;
    const mentions = new Mentions(tree);
    for (const path of paths) if (!isWithin(path, file)) mentions.add(path);
    readers.set(file, mentions.paths);
  }
  return readers;
}

/** The unread files, and their folders. One that Flux reads from is named for that reason, and is left out. */
function targetsOf({ tree, unread, read }: Survey): string[] {
  const inUse = foldersOf(read);
  const isUnread = (folder: string): boolean =>
    !inUse.has(folder) || unread.has(orNothing(() => findKustomizationFile(tree, folder)) ?? '');
  return [...unread, ...[...foldersOf(unread)].filter(isUnread)];
}
