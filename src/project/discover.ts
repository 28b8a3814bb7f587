import { posix } from 'node:path';
import { error, warning } from '../diagnostics/diagnostic.js';
import { nearest } from '../diagnostics/wording.js';
import { type FileTree, joinPath, walkFiles } from '../tree/tree.js';
import type { Report } from './report.js';

const isYaml = (name: string): boolean => /\.ya?ml$/.test(name);

/** The YAML files directly in a folder, in name order. */
export function yamlFilesIn(tree: FileTree, folder: string): string[] {
  return tree
    .list(folder)
    .filter(({ name, kind }) => kind === 'file' && isYaml(name))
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

/** Each `template.yaml` below `templates/`. A template's own folders are not searched. */
export function findTemplateFiles(report: Report): string[] {
  const files: string[] = [];
  const isPlainFolder = (folder: string): boolean => {
    const file = findYamlFile(folder, 'template', report);
    if (file) files.push(file);
    return !file;
  };
  if (isPlainFolder('templates')) {
    for (const stray of walkFiles(report.tree, 'templates', isPlainFolder)) warnIfMisnamed(stray, 'Template', report);
  }
  return files;
}

export function findClusterFiles(report: Report): string[] {
  return report.tree.list('clusters').flatMap(({ name, kind }) => {
    const path = `clusters/${name}`;
    const file = kind === 'directory' ? findYamlFile(path, 'cluster', report) : undefined;
    if (file) return [file];
    const strays = kind === 'file' ? [path] : report.tree.list(path).map((entry) => joinPath(path, entry.name));
    for (const stray of strays) warnIfMisnamed(stray, 'Cluster', report);
    return [];
  });
}

function warnIfMisnamed(file: string, kind: 'Template' | 'Cluster', report: Report): void {
  if (report.tree.kind(file) !== 'file') return;
  const expected = `${kind.toLowerCase()}.yaml`;
  const name = posix.basename(file);
  const holdsKind = (): boolean => {
    const text = Buffer.from(report.tree.read(file) ?? []).toString();
    return text.includes('kustodian.io/') && new RegExp(`^kind: *["']?${kind}\\b`, 'm').test(text);
  };
  if (!nearest(name, [expected]) && !name.startsWith(expected) && !(isYaml(name) && holdsKind())) return;
  report.add(
    warning('misnamed-file', `${file} is ignored, but looks like a ${kind}`, {
      file,
      hint: `A ${kind} is read from a file named ${expected}, in a folder of its own.`,
    }),
  );
}
