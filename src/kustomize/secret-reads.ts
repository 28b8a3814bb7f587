import { isMap, stringAt, valueAt } from '../base/data.js';

/** The field of a Secret that a replacement or a var reads. */
export interface SecretRead {
  /** Empty where any Secret will do. */
  readonly name: string;
  /** The key within `data` or `stringData`. Empty for the whole map. */
  readonly key: string;
  readonly delimiter: string | undefined;
  readonly index: number;
}

const DATA_FIELD = /^\.?(?:data|stringData)(?:$|[.[]+['"]?(.*?)['"]?\]?$)/s;

/** What the replacements and vars at any depth of `settings`, whose keys are in lower case, read from Secrets. */
export function secretReadsIn(settings: unknown): SecretRead[] {
  if (Array.isArray(settings)) return settings.flatMap(secretReadsIn);
  if (!isMap(settings)) return [];
  const { source, objref, fieldref } = settings;
  const object = source ?? objref;
  const field = DATA_FIELD.exec(stringAt(source ?? fieldref, ['fieldpath']) ?? '');
  if (!field) return Object.values(settings).flatMap(secretReadsIn);
  if ((stringAt(object, ['kind']) || 'Secret') !== 'Secret') return [];
  return [
    {
      name: stringAt(object, ['name']) ?? '',
      key: field[1]?.replaceAll('\\.', '.') ?? '',
      delimiter: stringAt(source, ['options', 'delimiter']),
      index: Number(valueAt(source, ['options', 'index']) ?? 0),
    },
  ];
}
