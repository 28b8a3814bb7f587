// Reads what a scenario's cluster holds, in the form that recording.ts describes.
import { gunzipSync } from 'node:zlib';
import { loadAll } from 'js-yaml';
import { idOf } from '../ids.js';
import { isActive, readyOf, waitFor } from './reconcile.js';

const APPLIERS = ['kustomize-controller', 'helm-controller', 'flux-operator'];
const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };

/** Gives `observe()`. It keeps looking at every object that Flux ever listed, to see which are left behind. */
export function observer(client, home) {
  const known = new Map();

  return async function observe() {
    const flux = client.fluxObjects(home);
    const listed = new Map();
    for (const owner of flux) {
      const entries = owner.kind === 'HelmRelease' ? await releaseEntries(client, owner) : inventoryEntries(owner);
      for (const { reference, ...entry } of entries) {
        const id = idOf(reference, home);
        known.set(id, reference);
        listed.set(id, { owners: [...(listed.get(id)?.owners ?? []), idOf(owner, home)].sort(), ...entry });
      }
    }

    let live;
    await waitFor(async () => {
      live = await Promise.all([...known].map(async ([id, reference]) => [id, await client.get(reference)]));
      return live.filter(([, object]) => object?.metadata.deletionTimestamp).map(([id]) => `the deletion of ${id}`);
    }, 1000);

    const objects = {};
    for (const [id, object] of live) {
      const entry = listed.get(id);
      if (entry?.hook) objects[id] = entry;
      else if (object) objects[id] = { uid: object.metadata.uid, ...entry, held: appliedFields(object) };
    }
    const refused = flux
      .filter((object) => isActive(object) && readyOf(object)?.status !== 'True')
      .map((object) => [idOf(object, home), `${readyOf(object)?.reason}: ${readyOf(object)?.message.trim()}`]);
    return { objects, refused: Object.fromEntries(refused.sort()) };
  };
}

function inventoryEntries({ kind, status }) {
  if (kind !== 'Kustomization' && kind !== 'ResourceSet') return [];
  return (status?.inventory?.entries ?? []).map(({ id, v }) => {
    const [namespace, name, group, kind] = id.split('_');
    return { reference: { apiVersion: group ? `${group}/${v}` : v, kind, metadata: { namespace, name } } };
  });
}

/** The objects of the deployed release, from Helm's own storage, and the CRDs that Flux installed beside them. */
async function releaseEntries(client, { metadata, status }) {
  const deployed = status?.history?.find((snapshot) => snapshot.status === 'deployed');
  if (!deployed) return [];
  const name = `sh.helm.release.v1.${deployed.name}.v${deployed.version}`;
  const secret = await client.get({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { namespace: status.storageNamespace, name },
  });
  if (!secret) return [];
  const release = JSON.parse(gunzipSync(Buffer.from(atob(secret.data.release), 'base64')));
  const entriesOf = (text, more) =>
    loadAll(text)
      .filter(Boolean)
      .map((manifest) => {
        // Helm gives the release's namespace to a namespaced object that has none. No chart here holds another kind.
        const reference = { ...manifest, metadata: { namespace: release.namespace, ...manifest.metadata } };
        return {
          reference,
          release: `${status.storageNamespace}/${release.name}@${release.info.first_deployed}`,
          manifest: reference,
          ...more,
        };
      });
  const labels = `helm.toolkit.fluxcd.io/name=${metadata.name},helm.toolkit.fluxcd.io/namespace=${metadata.namespace}`;
  const crds = release.chart.files?.some((file) => file.name.startsWith('crds/'))
    ? (await client.get(CRD, `?labelSelector=${encodeURIComponent(labels)}`)).items
    : [];
  return [
    ...entriesOf(release.manifest),
    ...(release.hooks ?? [])
      .filter((hook) => hook.last_run?.phase)
      .flatMap((hook) => entriesOf(hook.manifest, { hook: true })),
    ...crds.map((crd) => ({ reference: { ...CRD, metadata: { name: crd.metadata.name } } })),
  ];
}

/** The fields of a live object that Flux set, without the server's defaults and what others wrote. */
function appliedFields(object) {
  const { apiVersion, kind, metadata } = object;
  const fields = metadata.managedFields?.find(({ manager, subresource }) => APPLIERS.includes(manager) && !subresource);
  const { status: _status, ...applied } = fields ? select(object, fields.fieldsV1) : {};
  const { name, namespace } = metadata;
  const { finalizers: _finalizers, ...rest } = applied.metadata ?? {};
  // The server moves `stringData` into `data`, where no manager owns it.
  const secret = kind === 'Secret' && { data: object.data };
  return JSON.parse(
    JSON.stringify({ apiVersion, kind, ...applied, metadata: { name, namespace, ...rest }, ...secret }),
  );
}

/** Follows a set in the FieldsV1 format of `managedFields`. */
function select(value, set) {
  const members = Object.entries(set).filter(([key]) => key !== '.');
  if (members.length === 0 || value === null) return value;
  if (!Array.isArray(value))
    return Object.fromEntries(
      members.flatMap(([key, below]) =>
        key.slice(2) in value ? [[key.slice(2), select(value[key.slice(2)], below)]] : [],
      ),
    );
  return value.flatMap((item) => {
    const member = members.find(([key]) => {
      const wanted = JSON.parse(key.slice(2));
      return key.startsWith('v:')
        ? wanted === item
        : Object.entries(wanted).every(([name, part]) => item[name] === part);
    });
    return member ? [select(item, member[1])] : [];
  });
}
