import { posix } from 'node:path';
import ignore from 'ignore';
import { remember } from '../base/remember.js';
import { FleetwrightError } from '../diagnostics/diagnostic.js';
import { confinedPath, type FileTree, joinPath, readText, walkFiles } from '../workspace/tree/tree.js';

export const IGNORE_FILE = '.sourceignore';

const GIT_FILES = /(?:^|\/)\.git(?:ignore|modules|attributes)?(?:\/|$)/;
/** What source-controller leaves out of a source that has no rules of its own. */
const DEFAULTS =
  /\.(?:jpe?g|gif|png|wmv|flv|tar\.gz|zip)$|(?:^|\/)(?:\.github\/|\.circleci\/|(?:\.travis|\.gitlab-ci|appveyor|\.drone|codeship-services|codeship-steps|\.goreleaser)\.yml$|(?:cloudbuild|\.sops|\.flux)\.yaml$)/;

interface Rule {
  /** The folder of its ignore file, with a final slash; empty for the root. */
  readonly base: string;
  readonly excludes: boolean;
  readonly pattern: ignore.Ignore;
}

/** `tree` as source-controller packs it, given the source's `spec.ignore`. */
export function withoutIgnored(tree: FileTree, specIgnore = ''): FileTree {
  const specRules = parseRules(specIgnore, '.');
  const rulesByFolder = new Map<string, readonly Rule[]>();
  let defaultsApply: boolean | undefined;

  function rulesIn(folder: string): readonly Rule[] {
    return remember(rulesByFolder, folder, () => {
      const own = parseRules(readText(tree, joinPath(folder, IGNORE_FILE)) ?? '', folder);
      return folder === '.' ? own : [...rulesIn(posix.dirname(folder)), ...own];
    });
  }

  function isIgnored(folder: string, path: string): boolean {
    // The last rule that matches wins. Unlike git, Flux lets it bring back a file of an excluded folder.
    const matches = ({ base, pattern }: Rule): boolean => pattern.ignores(path.slice(base.length));
    const rule = specRules.findLast(matches) ?? rulesIn(folder).findLast(matches);
    if (rule) return rule.excludes;
    if (GIT_FILES.test(path)) return true;
    if (!DEFAULTS.test(path)) return false;
    // One rule of the user's, anywhere in the source, switches all the defaults off.
    defaultsApply ??= specRules.length === 0 && !hasRules(tree);
    return defaultsApply;
  }

  function isKept(folder: string, path: string, kind: string): boolean {
    if (kind === 'file') return !isIgnored(folder, path);
    if (!isIgnored(folder, `${path}/`)) return true;
    const mayReturn = [...specRules, ...rulesIn(path)].some((rule) => !rule.excludes);
    return mayReturn && [...walkFiles(tree, path)].some((file) => !isIgnored(posix.dirname(file), file));
  }

  const kind: FileTree['kind'] = (name) => {
    const path = confinedPath(name);
    const found = tree.kind(path);
    return found && (path === '.' || isKept(posix.dirname(path), path, found)) ? found : undefined;
  };
  return {
    kind,
    read: (path) => (kind(path) === 'file' ? tree.read(path) : undefined),
    list(name) {
      const folder = confinedPath(name);
      const base = folder === '.' ? '' : `${folder}/`;
      return tree.list(folder).filter((entry) => isKept(folder, base + entry.name, entry.kind));
    },
  };
}

function parseRules(text: string, folder: string): Rule[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '' && !line.startsWith('#'));
  return lines.map((line) => ({
    base: folder === '.' ? '' : `${folder}/`,
    excludes: !line.startsWith('!'),
    pattern: ignore({ ignorecase: false, allowRelativePaths: true }).add(asGitPattern(line.replace(/^!/, ''))),
  }));
}

/** What git's syntax needs, to match what Flux matches with this pattern. Empty text matches nothing. */
function asGitPattern(pattern: string): string {
  const parts = pattern.trimEnd().replace(/\/$/, '').split('/');
  // In a path, Flux takes `**` only as a whole part, so `apps/**.md` leaves out nothing.
  if (parts.length > 1 && parts.some((part) => part !== '**' && part.includes('**'))) return '';
  return pattern
    .replace(/\/{2,}/g, '/')
    .replace(/(?<=\/\*\*)\/$/, '')
    .replace(/\[!([^\]]+)\]/g, '[$1!]');
}

function hasRules(tree: FileTree): boolean {
  return [...repositoryFiles(tree)].some(
    (file) => posix.basename(file) === IGNORE_FILE && parseRules(readText(tree, file) ?? '', '.').length > 0,
  );
}

const INSTALLED = /(?:^|\/)(?:node_modules|\.venv|\.terraform)$/;

/** Every file of a repository, passing over installed packages, other checkouts and the folders that cannot be entered. */
export function repositoryFiles(tree: FileTree): Iterable<string> {
  return walkFiles(tree, '.', (folder) => {
    try {
      return !INSTALLED.test(folder) && tree.kind(`${folder}/.git`) === undefined;
    } catch (caught) {
      if (caught instanceof FleetwrightError) return false;
      throw caught;
    }
  });
}
