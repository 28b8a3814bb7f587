const HOLDINGS = new Map([
  ['/PersistentVolumeClaim', 'the data on its volume'],
  ['/PersistentVolume', 'the data on it'],
  ['/Namespace', 'everything inside it'],
  ['apiextensions.k8s.io/CustomResourceDefinition', 'every object of that kind'],
  ['apps/StatefulSet', 'its pods, and whatever data they keep outside retained volume claims'],
  ['helm.toolkit.fluxcd.io/HelmRelease', "everything that its chart installed, the chart's volume claims included"],
]);

/** What goes with an object of this kind when it is deleted, if it holds data or other objects. */
export function lostWith(group: string, kind: string): string | undefined {
  return HOLDINGS.get(`${group}/${kind}`);
}
