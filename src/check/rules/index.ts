import type { Rule } from '../rule.js';
import { crdOrder } from './crd-order.js';
import { cycles } from './cycles.js';
import { imageEntries } from './image-entries.js';
import { labels } from './labels.js';
import { missingObjects } from './missing-objects.js';
import { namespaces } from './namespaces.js';
import { ociTags } from './oci-tags.js';
import { ownership } from './ownership.js';
import { podSecurity } from './pod-security.js';
import { policies } from './policies.js';
import { references } from './references.js';
import { schemas } from './schemas.js';
import { secrets } from './secrets.js';
import { sops } from './sops.js';
import { sparseCheckout } from './sparse-checkout.js';
import { typeChanges } from './type-changes.js';
import { undefinedVariables } from './undefined-variables.js';
import { unmatchedPatches } from './unmatched-patches.js';
import { unusedVariables } from './unused-variables.js';

/** Every rule of `check`. Those of one scope run in this order. */
export const RULES: readonly Rule[] = [
  schemas,
  typeChanges,
  labels,
  secrets,
  ociTags,
  undefinedVariables,
  imageEntries,
  sops,
  ownership,
  references,
  sparseCheckout,
  cycles,
  namespaces,
  crdOrder,
  missingObjects,
  policies,
  podSecurity,
  unusedVariables,
  unmatchedPatches,
];
