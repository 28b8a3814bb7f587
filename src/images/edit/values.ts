import { listAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { type Diagnostic, fail, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { type LoadOptions, loadProject } from '../../project/load.js';
import type { Project, Value } from '../../project/model.js';
import { isFiltered } from '../../project/select.js';
import { readText } from '../../workspace/tree/tree.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type ScalarEdit, setScalars } from '../../yaml/edit.js';
import { insertValue } from '../../yaml/insert.js';
import { placeOf, type SpannedYaml } from '../../yaml/spans.js';
import { parseFile, withEdits } from '../files.js';
import { textAt } from '../find/image-fields.js';
import { readings, sourceKey } from '../find/values.js';
import { type Change, type FileEdit, placeOfUse, type ValueReader, type ValueUse, versionText } from '../model.js';
import { warnOfMovedAliases } from './manifest.js';

export interface EditedValues {
  readonly edits: readonly FileEdit[];
  /** The changes that became new values in the clusters' own files. */
  readonly overridden: ReadonlySet<Change>;
  readonly diagnostics: readonly Diagnostic[];
}

const readerKey = ({ cluster, instance }: ValueReader, name: string): string =>
  `${cluster.name}/${instance.name}/${name}`;

/**
 * Gives each change's readers, and no one else, their new value: where the old one is written if all who read it
 * agree, else in each cluster's own entry. The edited project is loaded again to confirm that.
 */
export function editValues(
  workspace: Workspace,
  changes: readonly Change<ValueUse>[],
  options: LoadOptions,
): EditedValues {
  const load = (from: Workspace): Project | undefined =>
    loadProject(from, { compatibility: options.compatibility }).project;
  const whole = load(workspace);
  const wanted = new Map(
    changes.flatMap(({ use, to }) =>
      use.readers.map((reader) => [readerKey(reader, use.listed.container), versionText(to)]),
    ),
  );
  const outcomes = outcomesBySource(whole, wanted);
  const isFree = ({ use: { value, readers }, to }: Change<ValueUse>): boolean =>
    // What a pinned cluster reads is in a revision, and cannot be edited.
    !value.source.tree &&
    [...(outcomes.get(sourceKey(value.source)) ?? [])].every((text) => text === versionText(to)) &&
    (!isFiltered(options.filter) ||
      isWithinSelection(value, whole) ||
      readers.every(({ cluster }) => cluster.source.file === value.source.file));
  const overridden = new Set(changes.filter((change) => !isFree(change)));

  const inPlace = new Map<string, ScalarEdit[]>();
  for (const { use, to } of changes.filter((change) => !overridden.has(change))) {
    const { file, document, path } = use.value.source;
    remember(inPlace, file, () => []).push({ document, path, value: versionText(to) });
  }
  const edited = new Map(
    [...inPlace].map(([file, edits]) => [file, setScalars(parseFile(workspace.tree, file), edits)]),
  );
  const drafts = new Map([...edited].map(([file, { yaml }]) => [file, yaml]));
  for (const { use, to } of overridden) {
    for (const reader of use.readers) {
      const { file } = reader.cluster.source;
      const draft = drafts.get(file) ?? parseFile(workspace.tree, file);
      drafts.set(file, override(draft, reader, use.listed.container, versionText(to)));
    }
  }

  const diagnostics = [...edited.values()].flatMap(warnOfMovedAliases);
  // Under a filter an override is what was asked for. Without one it is a surprise.
  if (!isFiltered(options.filter)) diagnostics.push(...[...overridden].map(warnOfOverride));
  const edits = [...drafts].map(([file, { text }]) => ({
    file,
    before: readText(workspace.tree, file) ?? '',
    after: text,
  }));
  confirm(whole, load(withEdits(workspace, edits)), wanted);
  return { edits, overridden, diagnostics };
}

/** For each written value, what those who read it are to have afterwards. */
function outcomesBySource(project: Project | undefined, wanted: ReadonlyMap<string, string>): Map<string, Set<string>> {
  const outcomes = new Map<string, Set<string>>();
  for (const reading of readings(project?.clusters ?? [])) {
    const { source, text } = reading.value;
    const outcome = wanted.get(readerKey(reading, reading.declaration.name)) ?? text;
    remember(outcomes, sourceKey(source), () => new Set()).add(outcome);
  }
  return outcomes;
}

/** A template's default is also for clusters to come, and a group may hold a cluster that failed to load. */
function isWithinSelection({ layer }: Value, whole: Project | undefined): boolean {
  if (layer === 'entry' || layer === 'cluster') return true;
  return (layer === 'group' || layer === 'group-entry') && whole?.failed.length === 0;
}

/** Writes a value into the cluster's entry for an instance, which beats every other place. */
function override(yaml: SpannedYaml, { cluster, instance }: ValueReader, name: string, value: string): SpannedYaml {
  const { document } = cluster.source;
  const list = [...cluster.source.path, 'spec', 'templates'];
  const entries = listAt(yaml.documents[document], list);
  const index = entries.findIndex((entry) => textAt(entry, ['name']) === instance.name);
  // A cluster's own kustomizations have no entry, and take its values.
  const owner = instance.template.isOwn ? [...cluster.source.path, 'spec'] : [...list, index];
  if (index < 0 && !instance.template.isOwn) {
    const entry = { name: instance.name, values: { [name]: value } };
    return insertValue(yaml, { document, path: [...list, entries.length] }, entry);
  }
  const path = [...owner, 'values', name];
  return placeOf(yaml, document, path)
    ? setScalars(yaml, [{ document, path, value }]).yaml
    : insertValue(yaml, { document, path }, value);
}

function warnOfOverride({ use }: Change<ValueUse>): Diagnostic {
  const { container, clusters } = use.listed;
  return warning('value-shared', `"${container}" is also read for something that stays, so it is overridden`, {
    ...placeOfUse(use),
    clusters,
    hint: "Give each image's version a name of its own.",
  });
}

function confirm(before: Project | undefined, after: Project | undefined, wanted: ReadonlyMap<string, string>): void {
  const index = (project: Project | undefined, text: (key: string, value: Value) => string): Map<string, string> =>
    new Map(
      [...readings(project?.clusters ?? [])].map((reading) => {
        const { cluster, part, declaration, value } = reading;
        return [
          `${declaration.name} of ${part.name} in ${cluster.name}`,
          text(readerKey(reading, declaration.name), value),
        ];
      }),
    );
  const actual = index(after, (_, value) => value.text);
  const expected = index(before, (key, value) => wanted.get(key) ?? value.text);
  const wrong = [...expected.keys()].filter((key) => actual.get(key) !== expected.get(key));
  if (wrong.length === 0) return;
  fail('unsafe-edit', `no project value was changed, since the edit would go wrong for ${listNames(wrong, 3)}`, {
    hint: 'Look for a YAML anchor that ties it to another value, or make the change by hand.',
  });
}
