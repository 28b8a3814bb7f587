import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { ComponentChildren, VNode } from 'preact';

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

function elements(tokens: readonly Token[] = []): ComponentChildren[] {
  return (tokens as MarkedToken[]).map(element);
}

function element(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'heading':
      return <h3>{elements(token.tokens)}</h3>;
    case 'paragraph':
      return <p>{elements(token.tokens)}</p>;
    case 'blockquote':
      return <blockquote>{elements(token.tokens)}</blockquote>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'list': {
      const items = token.items.map((item) => <li>{elements(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return table(token);
    case 'hr':
      return <hr />;
    case 'br':
      return <br />;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'strong':
    case 'em':
    case 'del':
      return <token.type>{elements(token.tokens)}</token.type>;
    // An image is a link too, so that a readme cannot make the page load anything.
    case 'image':
    case 'link':
      return <ExternalLink url={token.href}>{elements(token.tokens)}</ExternalLink>;
    case 'text':
      return token.tokens ? elements(token.tokens) : token.text;
    case 'escape':
      return token.text;
    case 'html':
      return token.block ? <p>{token.text}</p> : token.text;
    case 'space':
    case 'def':
      return undefined;
    default:
      return token.raw;
  }
}

function table({ header, rows }: Tokens.Table): VNode {
  const row = (Cell: 'th' | 'td', cells: readonly Tokens.TableCell[]): VNode => (
    <tr>
      {cells.map((cell) => (
        <Cell>{elements(cell.tokens)}</Cell>
      ))}
    </tr>
  );
  return (
    <table>
      <thead>{row('th', header)}</thead>
      <tbody>{rows.map((cells) => row('td', cells))}</tbody>
    </table>
  );
}

/** Markdown, made into elements and never into HTML text: a tag in the source is only text. */
export function Markdown({ text }: { text: string }): VNode {
  return <div class="prose">{elements(Lexer.lex(text))}</div>;
}
