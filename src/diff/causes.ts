import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Sides } from '../cluster/index.js';
import { identityOf, type Member } from '../cluster/index.js';
import type { RenderedKustomization } from '../cluster/model.js';
import { editedPlace, type Side } from '../cluster/provenance.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import { writtenIn } from '../flux/locate.js';
import { variableSources } from '../flux/variables.js';
import { KUSTOMIZATION_FILE_NAMES } from '../kustomize/kustomization-file.js';
import { compareValues } from './compare.js';

const MAX_TRACED_FIELDS = 8;

/** The changed files behind the difference between two states of an object, the most direct ones only. */
export function causesOf(
  states: readonly (Member | undefined)[],
  sides: Sides,
  changed: ReadonlySet<string>,
  depth = 0,
): string[] {
  const members = states.filter((member) => member !== undefined);
  const among = (files: Iterable<string>): string[] => [...new Set(files)].filter((file) => changed.has(file));
  const written = among(members.flatMap(({ rendered }) => writtenIn(rendered)));
  if (written.length > 0) return written;
  const owners = members.flatMap(({ owner }) => (owner ? statesOf(owner, sides) : []));
  const built = among(owners.flatMap(({ build }) => [...(build?.inputs ?? [])]));
  // Another object's manifest reaches this one only through a replacement, so it is the last guess.
  const manifests = new Set(owners.flatMap(({ build }) => build?.objects.map(({ source }) => source.file) ?? []));
  const shaping = built.filter(
    (file) => !manifests.has(file) || KUSTOMIZATION_FILE_NAMES.some((name) => name === posix.basename(file)),
  );
  if (shaping.length > 0 || depth > 32) return shaping;
  // What is left is the owner's own spec, and the objects that give it variables.
  const feeders = owners.flatMap(({ definition, namespace }) => [
    definition,
    ...variableSources(definition).flatMap(({ kind, name }) =>
      sides.head.renders.flatMap((render) => render.find(kind, namespace, name) ?? []),
    ),
  ]);
  const keys = new Set(feeders.map(({ object }) => identityOf(object)));
  const fed = among(
    [...keys].flatMap((key) => {
      const [before, after] = [sides.base, sides.head].map((side) => side.objects.get(key)?.[0]);
      const isSame = key === members[0]?.key || isDeepStrictEqual(before?.rendered.object, after?.rendered.object);
      return isSame ? [] : causesOf([before, after], sides, changed, depth + 1);
    }),
  );
  return fed.length > 0 ? fed : built;
}

function statesOf(owner: RenderedKustomization, { base, head }: Sides): RenderedKustomization[] {
  return [base, head].flatMap((side) => side.kustomizations.get(nameOf(owner)) ?? []);
}

/** The file to show for an update: the one that the change edited to make it, such as a patch; else the object's own. */
export function editedFile(before: Member, after: Member, changed: ReadonlySet<string>): string {
  const own = after.rendered.source.file;
  const inputs = [before, after].flatMap(({ rendered: { patches = [] }, owner }) => [
    ...patches.map(({ file }) => file),
    ...(owner?.build?.inputs ?? []),
  ]);
  // A project's Flux settings and patch files are no input of the build, but write to its objects all the same.
  const hasSettings = [before, after].some(({ rendered, owner }) => rendered.writtenAt ?? owner?.definition.writtenAt);
  if (!hasSettings && !inputs.some((file) => file !== own && changed.has(file))) return own;
  const sideOf = ({ rendered, owner }: Member): Side => ({ object: rendered, owner: owner?.definition });
  const sides = { before: sideOf(before), after: sideOf(after) };
  // The first field may differ only because of another, as a name does when its hash changes.
  for (const { path } of compareValues(before.object, after.object).slice(0, MAX_TRACED_FIELDS)) {
    const place = editedPlace(sides, path, (file) => changed.has(file));
    if (place?.file !== undefined) return place.file;
  }
  return own;
}
