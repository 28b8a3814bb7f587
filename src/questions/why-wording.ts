// The words for the parts of an answer of `why`, which the command and the web page share.

import { placeText } from '../diagnostics/diagnostic.js';
import type { ChainLink, FieldWrite } from './model.js';

export function linkText({ role, object, path }: ChainLink): string {
  if (role === 'applies') return `${object} applies ${path}`;
  return role === 'makes' ? `${object} makes it` : `${role} it`;
}

const CAUSES: Partial<Record<FieldWrite['by'], string>> = {
  resource: 'manifest',
  name: 'name prefix or suffix',
  label: 'labels',
  annotation: 'annotations',
  image: 'images',
  hash: 'hash of the content',
  reference: 'follows a renamed object',
  kustomize: 'the real kustomize, whose steps are not traced',
  owner: 'owner label',
};

export function causeText(
  { by, inComponent, kustomization, variable, copied, from }: Omit<FieldWrite, 'value'>,
  wins: boolean,
): string {
  const cause = variable
    ? `\${${variable.name}}${variable.from ? ` from ${variable.from}` : ', which nothing here sets'}`
    : copied
      ? `replacement, from ${copied.field} of ${copied.object} (${placeText(copied)})`
      : from
        ? `valuesFrom ${from}`
        : (CAUSES[by] ?? by);
  return `${cause}${inComponent ? ' in a component' : ''}${kustomization ? ` of ${kustomization}` : ''}${wins ? ' (wins)' : ''}`;
}
