import type { DataPath } from '../base/data.js';
import type { Location } from '../diagnostics/diagnostic.js';
import type { ImageReference, Repository } from '../oci/reference.js';
import type { Cluster, Instance, Value } from '../project/model.js';
import type { SpannedYaml } from '../yaml/spans.js';
import type { FoundImage, ScannedImage } from './find/image-fields.js';
import type { Marker } from './find/markers.js';
import type { InnerTexts } from './inner-text.js';

/** An image, chart version or OCI artifact, and where it is written. */
export interface ListedImage {
  readonly file: string;
  /** The tag or commit whose file it is, for a default that pinned clusters read. */
  readonly revision?: string;
  /** Of its tag, where that has a line of its own. */
  readonly line: number;
  /** Its name within its object, or the name of the project value that holds its version. */
  readonly container: string;
  readonly image: string;
  readonly kind: FoundImage['kind'];
  /** As in `HelmRelease/apps/web`. */
  readonly object?: string;
  /** The clusters that it reaches, where that has been worked out. */
  readonly clusters?: readonly string[];
  /** Who else writes it. `update` and `promote` leave it alone. */
  readonly heldBy?: 'image-policy' | 'sops' | 'template-source' | 'terraform';
  readonly tagSetBy?: FoundImage['tagSetBy'];
}

/** Where the versions of something are published. */
export type Origin =
  | { readonly type: 'registry'; readonly repository: Repository }
  | { readonly type: 'helm'; readonly url: string; readonly chart: string };

export interface VersionRules {
  readonly constraint?: string;
  readonly tagPattern?: string;
  readonly includePrerelease?: boolean;
}

/** A listed image, with what it takes to look it up and to edit it. */
export type ImageUse = ManifestUse | ValueUse;

export interface NamedImage {
  readonly listed: ListedImage;
  readonly reference: ImageReference;
}

interface Use extends NamedImage {
  readonly origin?: Origin;
  readonly rules?: VersionRules;
  readonly marker?: Marker;
}

export interface ManifestUse extends Use {
  readonly in: 'manifest';
  readonly yaml: SpannedYaml;
  readonly owner: ManifestObject;
  readonly found: ScannedImage;
}

/** A document of a file, or an item of a `List` document. */
export interface ManifestObject {
  readonly document: number;
  readonly path: DataPath;
  /** With its texts opened. */
  readonly data: unknown;
  readonly texts: InnerTexts;
}

/** One written value of a project's `version` or `helm` substitution. */
export interface ValueUse extends Use {
  readonly in: 'value';
  readonly value: Value;
  /** The selected instances for which it wins. */
  readonly readers: readonly ValueReader[];
  /** The folders of the manifests that it is substituted into. */
  readonly folders: ReadonlySet<string>;
}

export interface ValueReader {
  readonly cluster: Cluster;
  readonly instance: Instance;
}

/** What a use is to become. */
export interface Change<Changed extends ImageUse = ImageUse> {
  readonly use: Changed;
  readonly to: ImageReference;
}

/** A file's text before and after, without its byte order mark. */
export interface FileEdit {
  readonly file: string;
  readonly before: string;
  readonly after: string;
}

export function placeOfUse({ listed: { file, line, revision } }: NamedImage): Location {
  return { file, line, ...(revision && { revision }) };
}

/** `TAG`, `TAG@DIGEST` or `@DIGEST`. */
export function versionText({ tag = '', digest }: ImageReference): string {
  return digest ? `${tag}@${digest}` : tag;
}

/** What to show for the version of an image that has neither tag nor digest. */
export function missingTag(tagSetBy: ListedImage['tagSetBy']): string {
  return tagSetBy ? `set by the ${tagSetBy}` : 'latest';
}
