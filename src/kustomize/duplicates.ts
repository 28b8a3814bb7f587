import { fail } from '../diagnostics/diagnostic.js';
import { eachReporting, type Files } from './files.js';
import { describeResource, idKey, type Resource } from './resource.js';

export function refuseDuplicates(files: Files, resources: readonly Resource[], cause = ''): void {
  const seen = new Map<string, Resource>();
  eachReporting(resources, (resource) => {
    const key = idKey(resource.id);
    const first = seen.get(key);
    seen.set(key, first ?? resource);
    if (!first) return;
    const [ours, theirs] = [resource.source, first.source];
    const twice = ours === theirs ? 'is included twice' : `is also defined in ${theirs.file}`;
    files.at(ours, () =>
      fail('duplicate-resource', `${describeResource(resource)} ${twice}${cause}`, {
        hint: 'A build may hold an object only once. Remove or rename one, or turn it into a patch.',
      }),
    );
  });
}
