// What image-reflector-controller does with an ImagePolicy and its ImageRepository.
import { compareText } from '../../base/compare-text.js';
import { listAt, stringAt, valueAt } from '../../base/data.js';
import { type GoPattern, goPattern } from '../../base/go-pattern.js';
import { fail } from '../../diagnostics/diagnostic.js';
import { newestInRange, parseRange } from '../../oci/range.js';
import { textAt } from '../find/image-fields.js';

/** The `spec` of an ImagePolicy, and that of the ImageRepository that it names. */
export interface ImagePolicy {
  readonly spec: unknown;
  readonly repository: unknown;
}

const DEFAULT_EXCLUSIONS = ['^.*\\.sig$'];
const GO_FLOAT = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUP_REFERENCE = /\$(?:\$|\{(\w+)\}|(\w+))/g;

/**
 * The tags that a policy may pick: one, or several that it ranks alike, of which Flux takes any. Throws where Flux
 * would fail the policy. `label` names it in that message.
 */
export function tagsChosen({ spec, repository }: ImagePolicy, tags: readonly string[], label: string): string[] {
  const refuse = (cause: string): never =>
    fail('unusable-image-policy', `the ImagePolicy ${label} picks no tag: ${cause}`, {
      hint: 'Correct its policy or filterTags. Until then Flux leaves the value as it is.',
    });
  const compile = (pattern: string): GoPattern => goPattern(pattern) ?? refuse(`"${pattern}" is not a Go pattern`);

  const listed = listAt(repository, ['exclusionList']).map(String);
  const exclusions = (listed.length > 0 ? listed : DEFAULT_EXCLUSIONS).map(compile);
  const filter = compile(textAt(spec, ['filterTags', 'pattern']) ?? '');
  const extract = textAt(spec, ['filterTags', 'extract']);
  const ranked = tags.flatMap((tag) => {
    const match = filter.matcher(tag);
    if (!match.find() || exclusions.some((pattern) => pattern.matcher(tag).find())) return [];
    const group = (name: string): string => {
      const index = /^\d+$/.test(name) ? Number(name) : (valueAt(filter.namedGroups(), [name]) as number | undefined);
      return index !== undefined && index <= filter.groupCount() ? (match.group(index) ?? '') : '';
    };
    const expanded = extract?.replace(GROUP_REFERENCE, (all, a, b) => (all === '$$' ? '$' : group(a ?? b)));
    return [{ tag, key: extract ? (expanded ?? '') : tag }];
  });
  if (ranked.length === 0) refuse('no tag passes its filter');

  const isBest = bestOf(
    valueAt(spec, ['policy']),
    ranked.map(({ key }) => key),
    refuse,
  );
  return ranked.filter(({ key }) => isBest(key)).map(({ tag }) => tag);
}

function bestOf(policy: unknown, keys: readonly string[], refuse: (cause: string) => never): (key: string) => boolean {
  if (valueAt(policy, ['semver'])) {
    const text = textAt(policy, ['semver', 'range']) ?? '';
    const range = parseRange(text) ?? refuse(`"${text}" is not a version range`);
    const best = newestInRange(keys, range) ?? refuse(`no tag is within ${text}`);
    const bare = (key: string): string => key.replace(/^v|\+.*/g, '');
    return (key) => bare(key) === bare(best);
  }
  const kind = ['alphabetical', 'numerical'].find((name) => valueAt(policy, [name])) ?? refuse('it has no policy');
  const odd = kind === 'numerical' ? keys.find((key) => !GO_FLOAT.test(key)) : undefined;
  if (odd !== undefined) refuse(`it is numerical, and "${odd}" is not a number`);
  const compare = kind === 'numerical' ? (a: string, b: string): number => Number(a) - Number(b) : compareText;
  const sign = stringAt(policy, [kind, 'order'])?.toLowerCase() === 'desc' ? -1 : 1;
  const best = keys.reduce((most, key) => (sign * compare(key, most) > 0 ? key : most));
  return (key) => compare(key, best) === 0;
}
