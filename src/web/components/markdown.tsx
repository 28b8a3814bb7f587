import type { ComponentChildren, VNode } from 'preact';

const BLOCK =
  /^```.*\n([\s\S]*?)(?:^```.*$|(?![\s\S]))|^#{1,6} +(.*)|((?:^ *(?:[-*+]|\d+[.)]) +.*\n?(?:^ +\S.*\n?)*)+)|(^.*\S.*(?:\n(?!```|#{1,6} | *(?:[-*+]|\d+[.)]) ).*\S.*)*)/gm;
const INLINE =
  /`([^`\n]+)`|\*\*([^*\n]+)\*\*|\*([^\s*][^*\n]*)\*|\[([^[\]\n]+)\]\(((?:[^\s()]|\([^\s()]*\))+)\)|(https?:\/\/[^\s<>]*[^\s<>.,;:!?)])/g;
const LIST_MARK = /^ *(?:[-*+]|\d+[.)]) +/m;

/** A link for an http, https or mailto URL. Any other, such as `javascript:`, stays text. */
export function ExternalLink({ url, children }: { url: string; children: ComponentChildren }): VNode {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !['http:', 'https:', 'mailto:'].includes(parsed.protocol)) return <span>{children}</span>;
  return (
    <a href={parsed.href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function inline(text: string): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let position = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, code, strong, emphasis, label, target = whole] = match;
    parts.push(text.slice(position, match.index));
    if (code) parts.push(<code>{code}</code>);
    else if (strong) parts.push(<strong>{inline(strong)}</strong>);
    else if (emphasis) parts.push(<em>{emphasis}</em>);
    else parts.push(<ExternalLink url={target}>{label ?? whole}</ExternalLink>);
    position = match.index + whole.length;
  }
  return [...parts, text.slice(position)];
}

function block([, code, heading, list, paragraph = '']: RegExpExecArray): VNode {
  if (code !== undefined) return <pre>{code}</pre>;
  if (heading !== undefined) return <h3>{inline(heading)}</h3>;
  if (list === undefined) return <p>{inline(paragraph)}</p>;
  const List = /^ *\d/.test(list) ? 'ol' : 'ul';
  const items = list.split(LIST_MARK).slice(1);
  return (
    <List>
      {items.map((item) => (
        <li>{inline(item.trim())}</li>
      ))}
    </List>
  );
}

/** The common parts of Markdown, made into elements and never into HTML text: a tag in the source is only text. */
export function Markdown({ text }: { text: string }): VNode {
  return <div class="prose">{[...text.replaceAll('\r\n', '\n').matchAll(BLOCK)].map(block)}</div>;
}
