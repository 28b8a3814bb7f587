import pLimit, { type LimitFunction } from 'p-limit';
import { remember } from '../../base/remember.js';
import { type RegistryOptions, registryClient } from '../../oci/client.js';
import { readHelmIndex } from '../../oci/helm-index.js';
import { findImage, type StoredImage } from '../../oci/platforms.js';
import { imageName, type Repository } from '../../oci/reference.js';
import { listTags, resolveDigest } from '../../oci/tags.js';
import type { Origin } from '../model.js';

export interface LookupOptions extends RegistryOptions {
  /** How many requests one host gets at a time. */
  readonly concurrency?: number;
  /** Called whenever a question is answered. */
  readonly onProgress?: (answered: number, asked: number) => void;
}

/** Asks registries and Helm repositories, each question once. A failure is thrown to everyone who asked. */
export interface Lookup {
  versions(origin: Origin): Promise<readonly string[]>;
  digest(repository: Repository, tag: string): Promise<string>;
  /** Undefined if the registry has no such tag or digest. */
  image(repository: Repository, reference: string): Promise<StoredImage | undefined>;
}

const DEFAULT_CONCURRENCY = 32;

export function createLookup(options: LookupOptions = {}): Lookup {
  const client = registryClient(options);
  const answers = new Map<string, Promise<unknown>>();
  const queues = new Map<string, LimitFunction>();
  let answered = 0;

  function once<Answer>(host: string, question: string, ask: () => Promise<Answer>): Promise<Answer> {
    const queue = remember(queues, host, () => pLimit(options.concurrency ?? DEFAULT_CONCURRENCY));
    const progress = (): void => {
      answered++;
      options.onProgress?.(answered, answers.size);
    };
    return remember(answers, question, () => queue(ask).finally(progress)) as Promise<Answer>;
  }

  return {
    async versions(origin) {
      if (origin.type === 'registry') {
        const { repository } = origin;
        return once(repository.host, imageName(repository), () => listTags(client, repository));
      }
      const url = origin.url.replace(/\/$/, '');
      const index = await once(url.split('/')[2] ?? '', url, () => readHelmIndex(url, options.timeoutSeconds));
      return index.releasesOf(origin.chart).map(({ version }) => version);
    },
    image: (repository, reference) =>
      once(repository.host, `${imageName(repository)} ${reference}`, () => findImage(client, repository, reference)),
    digest: (repository, tag) =>
      once(repository.host, `${imageName(repository)}:${tag}`, () => resolveDigest(client, repository, tag)),
  };
}
