import { isMap } from '../base/data.js';
import { badAnswer, followLink, type HttpResponse, jsonBody } from '../base/http.js';
import { type RegistryClient, unexpectedStatus } from './client.js';
import { ANY_MANIFEST, digestOf } from './manifest.js';
import { isDigest, isTag, type Repository } from './reference.js';

// The most that ECR and GHCR allow; others send fewer, with a link.
const PAGE_SIZE = 1000;
const MAX_PAGES = 5000;

/** Every tag of a repository. Only the lack of a link ends the list: a short or empty page does not. */
export async function listTags(client: RegistryClient, repository: Repository): Promise<string[]> {
  const pages: string[][] = [];
  const seen = new Set<string>();
  for (let target: string | URL | undefined = `tags/list?n=${PAGE_SIZE}`; target !== undefined; ) {
    const response = await client.request(repository, target);
    if (!response.ok) unexpectedStatus(repository, 'list the tags of', response);
    if (seen.has(response.url.href) || seen.size >= MAX_PAGES) badAnswer(response.url, 'its pages of tags never end');
    seen.add(response.url.href);
    pages.push(tagsOf(response));
    target = nextPage(response);
  }
  return [...new Set(pages.flat())];
}

/** The digest that a tag points to: of the index, for an image built for several platforms. */
export async function resolveDigest(client: RegistryClient, repository: Repository, tag: string): Promise<string> {
  const ask = async (method: string): Promise<HttpResponse> => {
    const response = await client.request(repository, `manifests/${tag}`, {
      method,
      headers: { accept: ANY_MANIFEST },
    });
    return response.ok ? response : unexpectedStatus(repository, `read the tag ${tag} of`, response);
  };
  // HEAD comes first because Docker Hub counts only GET against its limit.
  const stated = (await ask('HEAD')).headers.get('docker-content-digest') ?? '';
  if (isDigest(stated)) return stated;
  const manifest = await ask('GET');
  if (!isMap(jsonBody(manifest))) badAnswer(manifest.url, 'it is not a manifest');
  return digestOf(manifest.body);
}

function tagsOf(response: HttpResponse): string[] {
  const page = jsonBody(response);
  const tags = isMap(page) && page.tags;
  if (tags === null) return [];
  if (!Array.isArray(tags)) return badAnswer(response.url, 'it is not a list of tags');
  return tags.filter((tag) => typeof tag === 'string' && isTag(tag));
}

function nextPage({ headers, url }: HttpResponse): URL | undefined {
  for (const [, link = '', parameters = ''] of (headers.get('link') ?? '').matchAll(/<([^<>]*)>([^<]*)/g)) {
    if (/;\s*rel\s*=\s*"?(?:[\w-]+ )*next\b/i.test(parameters)) return followLink(url, link);
  }
  return undefined;
}
