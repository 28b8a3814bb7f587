import { groupsByKey } from '../../base/group-by.js';
import type { Found } from './model.js';

export const DEFAULT_NAME = 'default';

/** Names each cluster by as much of the end of its path as tells it from the others. */
export function namesOf(found: readonly Pick<Found, 'folder' | 'entries'>[]): string[] {
  const byFolder = groupsByKey(found, ({ folder }) => folder);
  const paths = found.map(({ folder, entries }) => (byFolder.get(folder)?.length === 1 ? folder : entries.join('+')));
  const endings = (path: string): string[] =>
    path.split('/').map((_, depth, steps) => steps.slice(-depth - 1).join('/'));
  const users = groupsByKey([...new Set(paths)].flatMap(endings), (ending) => ending);
  return paths.map((path) =>
    path === '.' || path === ''
      ? DEFAULT_NAME
      : (endings(path).find((ending) => users.get(ending)?.length === 1) ?? path),
  );
}
