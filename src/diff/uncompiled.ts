// Which files may feed a cluster that does not compile, or that one side is too broken to show.
import { posix } from 'node:path';
import { Mentions } from '../cluster/mentions.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { OnDemand } from '../render/model.js';
import { isWithin, readText, walkFiles } from '../workspace/tree/tree.js';
import type { Unseen } from './model.js';

const NEVER_READ = /\.md$|(?:^|\/)\.git(?!modules)|^LICENSE/;

/** All but documentation, another cluster's files, and a template that neither it nor a group names. */
export function mayFeed(cluster: string, side: OnDemand, faults: readonly Diagnostic[]): (file: string) => boolean {
  const { starts, workspace, compiler } = side;
  const isAtFault = (folder: string): boolean =>
    faults.some(({ file }) => file !== undefined && isWithin(folder, file));
  const others = starts.flatMap(({ name }) => (name === cluster ? [] : `clusters/${name}`));

  const mentions = new Mentions(workspace.tree);
  const follow = (folder: string): void => {
    for (const file of walkFiles(workspace.tree, folder)) mentions.add(file);
  };
  // In the 1.0 dialect a cluster runs the templates that it does not name, too.
  const project = compiler?.project?.dialect === '1.0' ? undefined : compiler?.project;
  const templates = new Set(workspace.tree.kind(`clusters/${cluster}`) ? project?.templates.values() : []);
  if (templates.size > 0) for (const folder of [`clusters/${cluster}`, 'groups']) follow(folder);
  const named = [...templates].filter(({ name }) => mentions.words.has(name));
  for (const { folder, parts } of named) for (const path of [folder, ...parts.map((part) => part.path)]) follow(path);
  const unused = [...templates].filter((template) => !named.includes(template)).map(({ folder }) => folder);
  // A template that does not load has no parts to follow, and may take its manifests from any other.
  const broken = faults.flatMap(({ file }) => (file && isWithin('templates', file) ? file : []));
  for (const file of broken) follow(posix.dirname(file));
  const reachesOut = broken.some((file) => readText(workspace.tree, file)?.includes('../'));

  const apart = [...others, ...(reachesOut ? [] : unused)].filter((folder) => !isAtFault(folder));
  return (file) =>
    mentions.paths.has(file) || !(NEVER_READ.test(file) || apart.some((folder) => isWithin(folder, file)));
}

export function uncompiled(file: string, when: string): Unseen {
  const reason = `it may feed a cluster that does not compile ${when}`.trim();
  return {
    file,
    reason,
    remedy: 'Mend that in a change of its own, or allow this file once you have reviewed the result.',
  };
}
