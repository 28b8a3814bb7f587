import type { Location } from '../../diagnostics/diagnostic.js';
import type { AppSource } from '../model.js';

/** One error as `cue` reports it. */
export interface CueError {
  /** The field that it is about; a list index is its digits. Empty for a syntax error. */
  readonly path: readonly string[];
  readonly message: string;
  /** Its places in the app's own files. Those in the prelude mean nothing to a user and are left out. */
  readonly places: readonly Location[];
}

const LABEL = /[\p{L}\p{N}_#$]+|"(?:[^"\\]|\\.)*"/gu;
const HEADING = new RegExp(`^((?:${LABEL.source})(?:\\.(?:${LABEL.source}))*): (.*)$`, 'su');
const PLACE = /^ {4}(\S.*):(\d+):(\d+)$/;

/** The name of an app's file inside the module that is evaluated. */
export function moduleFileName(index: number): string {
  return `app-${index}.cue`;
}

export function parseCueErrors(stderr: string, app: AppSource): CueError[] {
  return stderr
    .trim()
    .split(/\n(?=\S)/)
    .map((report) => {
      const lines = report.split(/\r?\n/);
      const text = lines
        .filter((line) => !PLACE.test(line))
        .join('\n')
        .replace(/:$/, '');
      const [, path = '', message = text] = HEADING.exec(text) ?? [];
      return {
        path: (path.match(LABEL) ?? []).map(unquote),
        message,
        places: lines.flatMap((line) => placeInApp(line, app) ?? []),
      };
    });
}

function unquote(label: string): string {
  return label.startsWith('"') ? label.slice(1, -1).replace(/\\(["\\])/g, '$1') : label;
}

function placeInApp(text: string, app: AppSource): Location | undefined {
  const [, name = '', line, column] = PLACE.exec(text) ?? [];
  const file = app.files.find((_, index) => name.endsWith(moduleFileName(index)));
  // The module's copy has a package clause above the app's first line.
  return file && { file: file.path, line: Math.max(1, Number(line) - 1), column: Number(column) };
}

/** Where the app writes a field, or as much of its path as can be found. For errors that `cue` places elsewhere. */
export function findField(app: AppSource, path: readonly string[]): Location {
  let best = { depth: 0, place: { file: app.files[0]?.path } as Location };
  for (const { path: file, text } of app.files) {
    let offset = 0;
    let depth = 0;
    for (const key of path.filter((step) => !/^\d+$/.test(step))) {
      const start = depth === 0 ? '^' : '(?<![\\w-])';
      const label = new RegExp(`${start}"?${key.replace(/[^\w]/g, '\\$&')}"?[?!]?:`, 'gm');
      label.lastIndex = offset;
      const match = label.exec(text);
      if (!match) break;
      offset = match.index;
      depth++;
    }
    if (depth > best.depth) best = { depth, place: { file, line: text.slice(0, offset).split('\n').length } };
  }
  return best.place;
}
