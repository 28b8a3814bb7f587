import { DATE_TIME, isBase64 } from '../../schema/formats.js';
import { DNS_1035_LABEL, DNS_LABEL, DNS_SUBDOMAIN, fits, isQualifiedName, LABEL_TEXT } from '../../schema/metadata.js';
import { celLibrary, type Extension } from '../library.js';
import { Url } from './network.js';

class Format {
  constructor(
    readonly name: string,
    readonly accepts: (text: string) => boolean,
  ) {}
}

const NAMES = { dns1123Label: DNS_LABEL, dns1123Subdomain: DNS_SUBDOMAIN, dns1035Label: DNS_1035_LABEL };
const isTime = (text: string): boolean => DATE_TIME.test(text) && !Number.isNaN(Date.parse(text));

const ALL = [
  ...Object.entries(NAMES).flatMap(([name, form]) => [
    new Format(name, (text) => fits(form, text)),
    // A prefix may end in a dash, since the server appends to it.
    new Format(`${name}Prefix`, (text) => fits(form, text.replace(/.-$/, 'a'))),
  ]),
  new Format('qualifiedName', isQualifiedName),
  new Format('labelValue', (text) => fits(LABEL_TEXT, text)),
  new Format('uri', (text) => Url.parse(text) !== undefined),
  new Format('uuid', (text) => /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text)),
  new Format('byte', isBase64),
  new Format('date', (text) => isTime(`${text}T00:00:00Z`)),
  new Format('datetime', isTime),
];

/** Kubernetes' format library. */
export const FORMATS: Extension = {
  types: { Format: [Format, ({ name }: Format) => name] },
  functions: {
    ...Object.fromEntries(ALL.map((format) => [`format_${format.name}(): Format`, () => format])),
    'format_named(string): optional<dyn>': (name: string) =>
      celLibrary().Optional.of(ALL.find((format) => format.name === name)),
    'Format.validate(string): optional<dyn>': ({ name, accepts }: Format, text: string) =>
      celLibrary().Optional.of(accepts(text) ? undefined : [`does not have the format ${name}`]),
  },
};
