/** The Kubernetes that a cluster is taken to run, by charts and by checks, unless a flag or the settings name one. */
export const DEFAULT_KUBE_VERSION = '1.34';

/** `1.33` or `1.33.2-eks-1`, with or without a `v` before it. Nothing if the text is no version of Kubernetes. */
export function parseKubeVersion(text: string): string | undefined {
  return /^v?(1\.\d+(?:\.\d+(?:-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?)?)$/.exec(text)?.[1];
}

/** The 33 of `1.33.2`. */
export function kubeMinor(version: string): number {
  return Number(/^v?\d+\.(\d+)/.exec(version)?.[1]);
}

/** Whether the text is an entry of Helm's `.Capabilities.APIVersions`: `v1`, `GROUP/VERSION` or either with `/KIND`. */
export function isApiName(text: string): boolean {
  return /^[\w.-]+(?:\/[\w.-]+){0,2}$/.test(text);
}
