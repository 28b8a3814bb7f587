import type { Extension } from '../library.js';
import { refuse } from '../run.js';

class Address {
  constructor(
    readonly width: 32 | 128,
    readonly bits: bigint,
  ) {}

  /** As Kubernetes has it: no zone, no leading zeros, and no IPv4 address within an IPv6 one. */
  static parse(text: string): Address | undefined {
    const { isIP } = require('node:net') as typeof import('node:net');
    const family = text.includes('%') ? 0 : isIP(text);
    if (family === 0) return undefined;
    if (family === 4) return new Address(32, joined(text.split('.').map(BigInt), 8n));
    const [head = [], tail = []] = shortest(text)
      .split('::')
      .map((part) => part.split(':').filter(Boolean));
    const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
    const bits = joined(
      groups.map((group) => BigInt(`0x${group}`)),
      16n,
    );
    return bits >> 32n === 0xffffn ? undefined : new Address(128, bits);
  }

  /** With every bit after the first `length` cleared. */
  masked(length: number): Address {
    const shift = BigInt(this.width - length);
    return new Address(this.width, (this.bits >> shift) << shift);
  }

  toString(): string {
    const hex = this.bits.toString(16).padStart(this.width / 4, '0');
    return this.width === 32 ? Buffer.from(hex, 'hex').join('.') : shortest(hex.replace(/.{4}(?=.)/g, '$&:'));
  }
}

const joined = (parts: readonly bigint[], width: bigint): bigint => parts.reduce((all, part) => (all << width) | part);
const shortest = (ipv6: string): string => new URL(`http://[${ipv6}]`).hostname.slice(1, -1);

class Range {
  constructor(
    readonly address: Address,
    readonly length: number,
  ) {}

  static parse(text: string): Range | undefined {
    const [, start = '', length] = /^(.+)\/(0|[1-9]\d*)$/.exec(text) ?? [];
    const address = Address.parse(start);
    return address && Number(length) <= address.width ? new Range(address, Number(length)) : undefined;
  }

  contains(other: Address): boolean {
    const { address, length } = this;
    return other.width === address.width && other.masked(length).bits === address.masked(length).bits;
  }

  covers(other: Range): boolean {
    return other.length >= this.length && this.contains(other.address);
  }

  toString(): string {
    return `${this.address}/${this.length}`;
  }
}

/** What Go's `ParseRequestURI` takes: a URL with a scheme, or a path from the root. JavaScript's URL would tidy it. */
const REQUEST_URI =
  /^(?:([a-z][a-z\d+.-]*):(?:\/\/(?:[^/?# ]*@)?((\[[^\]/]*\]|[^/?#:@ \\^`{|}]*)(?::(\d*))?)(?=[/?#]|$)|(?!\/\/))|(?=\/))([^?#]*)(?:\?([^#]*))?(?:#.*)?$/i;

export class Url {
  constructor(readonly parts: readonly (string | undefined)[]) {}

  static parse(text: string): Url | undefined {
    const parts = /\p{Cc}|^[^?]*%(?![\da-f]{2})/iu.test(text) ? null : REQUEST_URI.exec(text);
    return parts ? new Url(parts) : undefined;
  }

  toString(): string {
    return this.parts[0] ?? '';
  }
}

const ip = (text: string): Address => Address.parse(text) ?? refuse('the text is not an IP address');
const cidr = (text: string): Range => Range.parse(text) ?? refuse('the text is not a CIDR range');
const within =
  (...ranges: string[]) =>
  (address: Address): boolean =>
    ranges.some((range) => cidr(range).contains(address));

const LOOPBACK = ['127.0.0.0/8', '::1/128'];
const LINK_LOCAL = ['169.254.0.0/16', 'fe80::/10'];
const isSpecial = within(...LOOPBACK, ...LINK_LOCAL, '224.0.0.0/4', 'ff00::/8', '255.255.255.255/32');

/** Kubernetes' IP, CIDR and URL libraries. They only read text. */
export const NETWORK: Extension = {
  types: { IP: [Address, String], CIDR: [Range, String], URL: [Url, String] },
  functions: {
    'ip(string): IP': ip,
    'isIP(string): bool': (text: string) => Address.parse(text) !== undefined,
    'ip_isCanonical(string): bool': (text: string) => String(ip(text)) === text,
    'string(IP): string': String,
    'IP.family(): int': ({ width }: Address) => (width === 32 ? 4n : 6n),
    'IP.isUnspecified(): bool': ({ bits }: Address) => bits === 0n,
    'IP.isLoopback(): bool': within(...LOOPBACK),
    'IP.isLinkLocalUnicast(): bool': within(...LINK_LOCAL),
    'IP.isLinkLocalMulticast(): bool': (address: Address) =>
      address.width === 32 ? within('224.0.0.0/24')(address) : ((address.bits >> 112n) & 0xff0fn) === 0xff02n,
    'IP.isGlobalUnicast(): bool': (address: Address) => address.bits !== 0n && !isSpecial(address),
    'cidr(string): CIDR': cidr,
    'isCIDR(string): bool': (text: string) => Range.parse(text) !== undefined,
    'string(CIDR): string': String,
    'CIDR.containsIP(IP): bool': (range: Range, address: Address) => range.contains(address),
    'CIDR.containsIP(string): bool': (range: Range, text: string) => range.contains(ip(text)),
    'CIDR.containsCIDR(CIDR): bool': (range: Range, other: Range) => range.covers(other),
    'CIDR.containsCIDR(string): bool': (range: Range, text: string) => range.covers(cidr(text)),
    'CIDR.ip(): IP': ({ address }: Range) => address,
    'CIDR.masked(): CIDR': ({ address, length }: Range) => new Range(address.masked(length), length),
    'CIDR.prefixLength(): int': ({ length }: Range) => BigInt(length),
    'url(string): URL': (text: string) => Url.parse(text) ?? refuse('the text is not a URL'),
    'isURL(string): bool': (text: string) => Url.parse(text) !== undefined,
    'URL.getScheme(): string': ({ parts }: Url) => parts[1]?.toLowerCase() ?? '',
    'URL.getHost(): string': ({ parts }: Url) => parts[2] ?? '',
    'URL.getHostname(): string': ({ parts }: Url) => parts[3]?.replace(/^\[|\]$/g, '') ?? '',
    'URL.getPort(): string': ({ parts }: Url) => parts[4] ?? '',
    'URL.getEscapedPath(): string': ({ parts }: Url) =>
      parts[5]?.startsWith('/') ? parts[5].replace(/[^%[\]]+/g, encodeURI) : '',
    'URL.getQuery(): map': ({ parts }: Url) => {
      const query = new URLSearchParams(parts[6]);
      return new Map([...query.keys()].map((key) => [key, query.getAll(key)]));
    },
  },
};
