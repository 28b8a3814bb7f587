import { posix } from 'node:path';
import { error, warning } from '../../diagnostics/diagnostic.js';
import { nearest } from '../../diagnostics/wording.js';
import { type FileTree, walkFiles } from '../../workspace/tree/tree.js';
import { isYamlFile } from '../../yaml/file-name.js';
import { Report } from '../report.js';

/** Tools keep their own files, and links to their caches, in folders such as `.terraform`. */
const isVisible = (folder: string): boolean => !posix.basename(folder).startsWith('.');

/** The YAML files directly in a folder, in name order. */
export function yamlFilesIn(tree: FileTree, folder: string): string[] {
  return tree
    .list(folder)
    .filter(({ name, kind }) => kind === 'file' && isYamlFile(name))
    .map(({ name }) => `${folder}/${name}`);
}

/** `FOLDER/STEM.yaml` or `.yml`, whichever exists. */
export function findYamlFile(folder: string, stem: string, report: Report): string | undefined {
  const [file, other] = [`${stem}.yaml`, `${stem}.yml`]
    .map((name) => (folder === '.' ? name : `${folder}/${name}`))
    .filter((path) => report.tree.kind(path) === 'file');
  if (other) report.add(error('ambiguous-file', `both ${file} and ${other} exist`, { file: other, hint: 'Keep one.' }));
  return file;
}

/** Each folder at or below `templates/` that has a `template.yaml`. A template's own folders are not searched. */
export function findTemplateFolders(report: Report): string[] {
  const folders: string[] = [];
  const isPlainFolder = (folder: string): boolean => {
    // Whether it has two such files is reported with the template's other faults.
    const isTemplate = findYamlFile(folder, 'template', new Report(report.tree)) !== undefined;
    if (isTemplate) folders.push(folder);
    return !isTemplate;
  };
  if (isPlainFolder('templates')) {
    for (const stray of walkFiles(report.tree, 'templates', isPlainFolder)) warnIfMisnamed(stray, 'Template', report);
  }
  return folders;
}

/** The cluster's file, if this entry of `clusters/` is a folder that has one. */
export function findClusterFile(path: string, report: Report): string | undefined {
  const isFolder = report.tree.kind(path) === 'directory';
  const file = isFolder ? findYamlFile(path, 'cluster', report) : undefined;
  if (file) return file;
  for (const stray of isFolder ? walkFiles(report.tree, path, isVisible) : [path])
    warnIfMisnamed(stray, 'Cluster', report);
  return undefined;
}

/** A group that is passed over takes its templates from every cluster that it selects. */
export function findGroupFiles(report: Report): string[] {
  const files = yamlFilesIn(report.tree, 'groups');
  for (const stray of walkFiles(report.tree, 'groups', isVisible)) {
    if (!files.includes(stray)) warnIfMisnamed(stray, 'ClusterGroup', report);
  }
  return files;
}

const PLACES = {
  Template: 'templates/NAME/template.yaml',
  Cluster: 'clusters/NAME/cluster.yaml',
  ClusterGroup: 'groups/NAME.yaml',
};

function warnIfMisnamed(file: string, kind: keyof typeof PLACES, report: Report): void {
  const [name, expected] = [posix.basename(file), posix.basename(PLACES[kind])];
  // Further below `clusters`, such a name is more likely a manifest of Flux's, or of a database operator's.
  const nameTells = kind === 'Template' || (kind === 'Cluster' && file.split('/').length <= 3);
  const isNamedAlike = nameTells && (nearest(name, [expected]) !== undefined || name.startsWith(expected));
  if (!isNamedAlike && !(/\.ya?ml$/i.test(name) && holdsKind(report.tree, file, kind))) return;
  const hint = `A ${kind} is read from ${PLACES[kind]}.`;
  report.add(warning('misnamed-file', `${file} is ignored, but looks like a ${kind}`, { file, hint }));
}

function holdsKind(tree: FileTree, file: string, kind: string): boolean {
  const text = Buffer.from(tree.read(file) ?? []).toString();
  return (
    /kustodian\.io\/v1|fleetwright\/v1/.test(text) && new RegExp(`^\\uFEFF?kind: *["']?${kind}\\b`, 'm').test(text)
  );
}
