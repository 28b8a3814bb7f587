import { posix } from 'node:path';
import picomatch from 'picomatch';
import { refuseChart } from './chart.js';

/** Helm matches with Go's filepath.Match, which knows only `*`, `?` and classes. */
const GLOB = { dot: true, nobrace: true, noextglob: true, nonegate: true };

/** Whether a chart's .helmignore leaves out a path. It is not git's syntax: `!` leaves out all that does not match. */
export function helmIgnore(text: string): (path: string, isFolder: boolean) => boolean {
  const lines = [...text.split('\n'), 'templates/.?*'].map((line) => line.trim());
  const rules = lines.flatMap((line) => {
    if (line.startsWith('#')) return [];
    if (line.includes('**')) refuseChart(`.helmignore holds "${line}", but Helm refuses **`, 'Name the folder.');
    const [, not, root, glob, slash] = /^(!?)(\/?)(.*?)(\/?)$/s.exec(line) ?? [];
    if (!glob) return [];
    // picomatch drops a leading `./`. Helm keeps it, and no path has one.
    const matches = glob.startsWith('./') ? () => false : picomatch(glob, GLOB);
    const isWhole = root || glob.includes('/');
    return (path: string, isFolder: boolean): boolean =>
      ((isFolder || !slash) && matches(isWhole ? path : posix.basename(path))) !== Boolean(not);
  });
  return (path, isFolder) => rules.some((ignores) => ignores(path, isFolder));
}
