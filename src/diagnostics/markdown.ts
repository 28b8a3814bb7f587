import { printable, printableLine } from './wording.js';

/** Users' text as one line of Markdown or HTML that shows just that text: no tag, link, emphasis or mention. */
export function markdownText(text: string): string {
  return (
    printableLine(text)
      .replace(/[&<>"\\`*[\]|~$!#]|(?<![a-z\d])_|_(?![a-z\d])/gi, (character) => `&#${character.charCodeAt(0)};`)
      // Hosts find mentions, references and addresses in the finished text, so those need an invisible break.
      .replace(/@|:(?=\/\/)|www(?=\.)|&#(?:33|35);/gi, '$&&#8288;')
  );
}

/** A code block that its own text cannot close. */
export function markdownBlock(text: string, language = ''): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${printable(text)}\n${fence}\n`;
}
