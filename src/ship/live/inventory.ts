import { listAt, stringAt, valueAt } from '../../base/data.js';
import { jsonOrNothing } from '../../base/json.js';
import { fail } from '../../diagnostics/diagnostic.js';
import { describeObject, type KubeObject } from '../../kubernetes/object.js';
import { digestOf } from '../../oci/manifest.js';
import { OWNER } from './ownership.js';

const API_VERSION = 'fleetwright/v1';
const KEY = 'inventory.json';

/**
 * What `apply` may delete later, by `describeObject`, each with the objects holding data that it was to deploy (as
 * Flux inventory ids). It is written before the objects are, so a kill at any point leaves none unlisted.
 */
export type Inventory = ReadonlyMap<string, readonly string[]>;

/** The ConfigMap that holds one cluster's inventory, without its content. */
export function inventoryObject(owner: string, cluster: string, namespace: string): KubeObject {
  // A project's name may be any text, so only its hash can be part of a name.
  const name = `fleetwright-${cluster}-${digestOf(owner).slice(-8)}`;
  const labels = { 'app.kubernetes.io/managed-by': 'fleetwright' };
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name, namespace, labels, annotations: { [OWNER]: owner } },
  };
}

export function withInventory(object: KubeObject, inventory: Inventory): KubeObject {
  const objects = [...inventory].map(([name, holds]) => ({ object: name, ...(holds.length > 0 && { holds }) }));
  return { ...object, data: { [KEY]: JSON.stringify({ apiVersion: API_VERSION, objects }) } };
}

export function readInventory(live: KubeObject | undefined): Inventory {
  if (!live) return new Map();
  const stored = jsonOrNothing(stringAt(live, ['data', KEY]));
  if (stringAt(stored, ['apiVersion']) !== API_VERSION || !Array.isArray(valueAt(stored, ['objects']))) {
    fail('bad-inventory', `the inventory in ${describeObject(live)} is damaged, or from a newer Fleetwright`, {
      hint: 'Upgrade Fleetwright. Or delete that ConfigMap: the next apply writes it again, and prunes nothing.',
    });
  }
  return new Map(
    listAt(stored, ['objects']).map((entry) => [
      stringAt(entry, ['object']) ?? '',
      listAt(entry, ['holds']).map(String),
    ]),
  );
}
