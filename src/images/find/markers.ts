import { isCollection } from '../../base/data.js';
import { type Place, rangeOf, type Span, type SpannedYaml } from '../../yaml/spans.js';

/** A comment such as `# {"$imagepolicy": "flux-system:web:tag"}`, which hands a value to Flux's image automation. */
export interface Marker {
  readonly namespace: string;
  readonly name: string;
  /** What Flux writes there. Without it, the whole reference. */
  readonly part?: string;
}

const MARKER = /[^\r\n#]*#[^\r\n]*"\$imagepolicy"(?:\s*:\s*"([^"\r\n]*)")?/y;

/** The marker on the line of a scalar, or of the alias that leads to it. */
export function markerAt(yaml: SpannedYaml, place: Pick<Place, 'span' | 'alias'> | undefined): Marker | undefined {
  for (const span of [place?.span, place?.alias?.span]) {
    if (!span) continue;
    MARKER.lastIndex = rangeOf(yaml, span)[1];
    const found = MARKER.exec(yaml.text);
    const [namespace = '', name = '', part] = found?.[1]?.split(':') ?? [];
    if (found) return { namespace, name, part };
  }
  return undefined;
}

/** Every scalar that a marker follows, be it an image's or not, with the key that it stands under. */
export function markedScalars(yaml: SpannedYaml): { span: Span; key: string; marker: Marker }[] {
  const visit = (span: Span, before?: Span): ReturnType<typeof markedScalars> => {
    if (isCollection(span.value)) return span.children.flatMap((child, at) => visit(child, span.children[at - 1]));
    const end = rangeOf(yaml, span)[1];
    const marker = /^[ \t]+#/.test(yaml.text.slice(end, end + 200)) && markerAt(yaml, { span });
    return marker && span.value !== null ? [{ span, key: String(before?.value ?? ''), marker }] : [];
  };
  return yaml.text.includes('$imagepolicy') ? yaml.roots.flatMap((root) => visit(root)) : [];
}
