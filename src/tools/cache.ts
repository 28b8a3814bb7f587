import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where results that can be made again are kept between runs. Nothing secret may be stored there. */
export function cacheFolder(topic: string): string {
  const { FLEETWRIGHT_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return join(FLEETWRIGHT_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'fleetwright'), topic);
}
