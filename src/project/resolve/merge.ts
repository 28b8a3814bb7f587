import { valueAt } from '../../base/data.js';
import type { FluxImage, NamedFluxSettings } from '../schema/flux.js';
import type { Placement, Resources, Scheduling } from '../schema/scheduling.js';

type Merge<Value> = (lower: Value, higher: Value) => Value;
type FieldMerges<Block> = { readonly [Key in keyof Block]?: Merge<NonNullable<Block[Key]>> };

/** The higher block's fields replace the lower's, except those that `fields` says how to combine. */
function byField<Block extends object>(fields: FieldMerges<Block>): Merge<Block> {
  return (lower, higher) => {
    const merged = { ...lower, ...higher };
    for (const key of Object.keys(fields) as (keyof Block)[]) {
      const [low, high, merge] = [lower[key], higher[key], fields[key]];
      if (low && high && merge) merged[key] = merge(low, high);
    }
    return merged;
  };
}

function byKey<Value>(merge: Merge<Value> = (_lower, higher) => higher): Merge<Record<string, Value>> {
  return (lower, higher) => {
    const overlaid = Object.entries(higher).map(([key, high]) => {
      const low = valueAt(lower, [key]) as Value | undefined;
      return [key, low === undefined ? high : merge(low, high)];
    });
    return { ...lower, ...Object.fromEntries(overlaid) };
  };
}

/** Either side may be absent; the other is then returned itself, which keeps unchanged settings shared. */
function optional<Value>(merge: Merge<Value>): Merge<Value | undefined> {
  return (lower, higher) => (lower && higher ? merge(lower, higher) : (lower ?? higher));
}

const addUp = <Item>(lower: Item[], higher: Item[]): Item[] => [...lower, ...higher];

/** One image's name and its version are set apart, so that a mirror in one place and a tag in another both hold. */
function mergeImages(lower: FluxImage[], higher: FluxImage[]): FluxImage[] {
  const images = new Map(lower.map((image) => [image.name, image]));
  for (const image of higher) {
    const { newName, ...version } = images.get(image.name) ?? {};
    // A lower digest would outlive the tag that it belongs to.
    const setsVersion = image.newTag !== undefined || image.digest !== undefined;
    const { name, ...fields } = image;
    images.set(name, { name, ...(newName && { newName }), ...(!setsVersion && version), ...fields });
  }
  return [...images.values()];
}

const metadata = byField<NonNullable<NamedFluxSettings['metadata']>>({ labels: byKey(), annotations: byKey() });

export const mergeFlux = optional(
  byField<NamedFluxSettings>({
    patches: addUp,
    substituteFrom: addUp,
    components: addUp,
    images: mergeImages,
    commonMetadata: metadata,
    metadata,
  }),
);

const resources = byField<Resources>({ requests: byKey(), limits: byKey() });
const placement: FieldMerges<Placement> = {
  node_selector: byKey(),
  resources,
  containers: byKey(byField<{ resources?: Resources }>({ resources })),
};

export const mergeScheduling = optional(byField<Scheduling>({ ...placement, workloads: byKey(byField(placement)) }));
