import { type Diagnostic, fail, warning } from '../diagnostics/diagnostic.js';
import { listNames, suggest } from '../diagnostics/wording.js';
import { parseSpans } from '../yaml/spans.js';
import { type EditedText, editManifest } from './edit/manifest.js';
import { replacementFor, type SetOptions, unknownContainer } from './edit/object.js';
import { isLoneTag, isTagAppended } from './find/image-fields.js';
import { readManifest } from './find/manifest.js';
import { type Change, type ImageUse, type ListedImage, placeOfUse } from './model.js';

export interface ImageList {
  readonly images: readonly ListedImage[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface SetRequest extends SetOptions {
  readonly container: string;
  readonly image: string;
  /** Picks among objects with a container of that name: `NAME`, `KIND/NAME` or `KIND/NAMESPACE/NAME`. */
  readonly object?: string;
  /** Picks by the line that `list` gives. */
  readonly line?: number;
}

/** The images in YAML text. `file` names it in the result. Throws if the text is not YAML. */
export function findImagesInText(text: string, file = ''): ImageList {
  const { uses, diagnostics } = readManifest(parseSpans(text, file));
  return { images: uses.map(({ listed }) => listed), diagnostics };
}

/** YAML text with one container's image changed, and every other character kept. Throws if that cannot be done. */
export function setImageInText(text: string, request: SetRequest, file?: string): EditedText {
  const yaml = parseSpans(text, file);
  const { uses, loneTags } = readManifest(yaml);
  const change = requestedChange([...uses, ...loneTags], request, file);
  const edited = editManifest(yaml, [change]);
  return { text: edited.text, diagnostics: [...warnOfChange(change), ...edited.diagnostics] };
}

/** The one use that a request means, and what it is to become. */
export function requestedChange<Use extends ImageUse>(
  uses: readonly Use[],
  request: SetRequest,
  file?: string,
): Change<Use> {
  const { container, image, object, line } = request;
  const named = uses.filter(({ listed }) => listed.container === container);
  if (named.length === 0)
    unknownContainer(
      container,
      uses.map(({ listed }) => listed.container),
      file,
    );
  const matches = named.filter(
    ({ listed }) =>
      (object === undefined || namesObject(object, listed.object)) && (line ?? listed.line) === listed.line,
  );
  const [use, ...others] = matches.every(isLoneTag) ? matches : matches.filter((match) => !isLoneTag(match));
  const places = named.map(({ listed }) => `${listed.object ?? listed.image} (line ${listed.line})`);
  if (!use) {
    fail('unknown-container', `"${container}" is not in the place given; it is in ${listNames(places)}`, {
      file,
      hint: object
        ? suggest(
            object,
            named.flatMap(({ listed }) => listed.object ?? []),
            'objects',
          )
        : 'Give one of those lines.',
    });
  }
  if (others.length > 0) {
    const isOneObject = others.some(({ listed }) => listed.object === use.listed.object);
    fail('ambiguous-container', `"${container}" names more than one image: ${listNames(places)}`, {
      ...placeOfUse(use),
      hint: `Choose one, as in ${isOneObject ? `--line ${use.listed.line}` : `--object ${use.listed.object}`}.`,
    });
  }
  return { use, to: replacementFor({ kind: use.listed.kind, reference: use.reference }, image, request) };
}

/** What is allowed, and may not be meant. */
export function warnOfChange({ use, to }: Change): Diagnostic[] {
  const { container, heldBy } = use.listed;
  const warnings: Diagnostic[] = [];
  if (heldBy === 'image-policy') {
    const details = { ...placeOfUse(use), hint: 'Remove the $imagepolicy comment to keep this version.' };
    warnings.push(warning('image-policy', `Flux's image automation writes "${container}", and may undo this`, details));
  }
  if (use.reference.tag && !to.tag && !to.digest) {
    const details = { ...placeOfUse(use), hint: 'Add :TAG to the image, unless the default version is what you want.' };
    warnings.push(warning('untagged-image', `"${container}" is left with no tag`, details));
  }
  if (use.in === 'manifest' && (to.tag || to.digest) && isTagAppended(use.found)) {
    const message = `"${container}" has no key for a tag, so the version goes in its ${use.found.fields.name.at(-1)}`;
    const hint = `The ${use.found.tagSetBy} may put its own tag after that, which makes no image. Add its key for the tag first.`;
    warnings.push(warning('no-tag-key', message, { ...placeOfUse(use), hint }));
  }
  return warnings;
}

function namesObject(given: string, object = ''): boolean {
  const parts = object.toLowerCase().split('/');
  const spellings = [parts.at(-1), `${parts[0]}/${parts.at(-1)}`, parts.slice(1).join('/'), parts.join('/')];
  return spellings.includes(given.toLowerCase());
}
