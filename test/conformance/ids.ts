/** `KIND/NAME`, with the namespace in between only where it is not the scenario's own. */
export const idOf = ({ kind, metadata: { namespace, name } }, home) =>
  [kind, namespace !== home && namespace, name].filter(Boolean).join('/');
