import { type DataPath, forEachText, valueAt } from '../base/data.js';
import { applyObject, type Outcome } from './apply-object.js';
import type { FluxObject, Variable, Variables } from './model.js';
import { planOf } from './plan.js';
import type { Stamp } from './stamp.js';

const COPIED_FIELDS = new Set<unknown>([
  'patches',
  'images',
  'targetNamespace',
  'namePrefix',
  'nameSuffix',
  'commonMetadata',
]);

/**
 * A parent may leave an unknown `${NAME}`, or put a Secret's value, in fields of a child's spec that the child copies
 * into its objects. There the name is still unknown and the value still secret. Gives nothing if the spec has neither.
 */
export function withInheritedMarks(
  built: FluxObject,
  definition: FluxObject,
  variables: Variables | undefined,
  stamp: Stamp,
): Outcome | undefined {
  const copied = (paths: readonly DataPath[] = []): string[] =>
    paths.filter((path) => COPIED_FIELDS.has(path[1])).map((path) => String(valueAt(definition.object, path)));
  const [unknownTexts, secretTexts] = [copied(definition.unknownPaths), copied(definition.secretPaths)];
  if (unknownTexts.length + secretTexts.length === 0) return undefined;

  const unknown = planOf(built).names.filter((name) => unknownTexts.some((text) => text.includes(`\${${name}`)));
  const unknownValues = unknown.map((name): [string, Variable] => [name, {}]);
  const outcome = applyObject(
    built,
    variables && { ...variables, values: new Map([...unknownValues, ...variables.values]) },
    stamp,
  );
  if (!outcome.applied) return outcome;

  const unknownPaths = [...(outcome.applied.unknownPaths ?? [])];
  const secretPaths = [...(outcome.applied.secretPaths ?? [])];
  const secrets = definition.secretValues ?? [];
  // A short value, such as a domain, is also in fields that the spec never wrote.
  const isPatched = built.patches?.length !== 0;
  const wasCopied = (text: string, secret: string, path: DataPath): boolean => {
    const lines = text.split('\n').filter((line) => line.includes(secret));
    const plain = (written: string): string => written.replace(/[\s"'\\]/g, '');
    const isInPatch =
      isPatched && lines.some((line) => secretTexts.some((patch) => plain(patch).includes(plain(line))));
    const isEdited = path[0] === 'metadata' || path.at(-1) === 'image' || path.at(-1) === 'namespace';
    const fromField = isEdited && secretTexts.some((value) => text.includes(value));
    return fromField || Boolean(isInPatch);
  };
  forEachText(outcome.applied.object, (text, path) => {
    if (unknown.some((name) => text.includes(`\${${name}`))) unknownPaths.push([...path]);
    if (secrets.some((secret) => text.includes(secret) && wasCopied(text, secret, path))) secretPaths.push([...path]);
  });
  const applied = {
    ...outcome.applied,
    ...(unknownPaths.length > 0 && { unknownPaths }),
    ...(secretPaths.length > 0 && { secretPaths, secretValues: [...secrets, ...(outcome.applied.secretValues ?? [])] }),
  };
  return { ...outcome, applied };
}
