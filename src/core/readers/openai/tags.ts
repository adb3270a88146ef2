import { attribute, headingLevel, HEADINGS, type PageElement, textOf } from '../../document/tree';
import type { Flow } from './flow';

export interface TagHandler {
  open?(flow: Flow, element: PageElement): void;
  close?(flow: Flow, element: PageElement): void;
}

const both = (action: (flow: Flow) => void): TagHandler => ({ open: action, close: action });

const paragraph = both((flow) => flow.paragraph());

const heading: TagHandler = {
  open(flow, element) {
    flow.paragraph();
    flow.mark(`${'#'.repeat(headingLevel(element))} `);
  },
  close: (flow) => flow.paragraph(),
};

const list: TagHandler = {
  open(flow, element) {
    if (!flow.lists.length && !flow.afterList) flow.paragraph();
    const start = Number(attribute(element, 'start') || NaN);
    flow.lists.push({ ordered: element.tag === 'ol', number: Number.isInteger(start) ? start - 1 : 0 });
  },
  close(flow) {
    flow.lists.pop();
    if (!flow.lists.length) flow.mark('\n');
  },
};

const item: TagHandler = {
  open(flow) {
    flow.line();
    const level = flow.lists.at(-1);
    const indent = flow.lists.map((_, depth) => (flow.lists[depth - 1]?.ordered ? '   ' : '  ')).join('');
    const bullet = indent + (level?.ordered ? `${++level.number}. ` : '* ');
    flow.itemIndent = ' '.repeat(bullet.length);
    flow.lead(bullet);
  },
  close(flow) {
    flow.itemIndent = '';
    flow.line();
  },
};

const code = both((flow) => {
  if (flow.inPre) return;
  flow.mark('`');
  flow.inCode = !flow.inCode;
});

const strike: TagHandler = {
  open(flow) {
    flow.mark('~~');
    flow.strike = 'opened';
  },
  close: (flow) => flow.mark('~~'),
};

/** What each tag does to the flow, in every reader that does not say otherwise. Any other tag does nothing. */
export const TAGS: Readonly<Record<string, TagHandler>> = {
  ...Object.fromEntries([...HEADINGS].map((tag) => [tag, heading])),
  p: paragraph,
  div: paragraph,
  ul: list,
  ol: list,
  li: item,
  code,
  kbd: code,
  tt: code,
  del: strike,
  s: strike,
  strike,
  q: both((flow) => flow.mark('"')),
  br: { open: (flow) => flow.mark(flow.quoteDepth ? '  \n> ' : '  \n') },
  tr: { close: (flow) => flow.endRow() },
  dl: { open: (flow) => flow.paragraph() },
  dt: { close: (flow) => flow.line() },
  dd: { open: (flow) => flow.mark('    '), close: (flow) => flow.line() },
  hr: {
    open(flow) {
      flow.paragraph();
      flow.mark('* * *');
      flow.paragraph();
    },
  },
  blockquote: {
    open(flow) {
      flow.paragraph();
      flow.lead('> ');
      flow.quoteDepth++;
    },
    close(flow) {
      flow.quoteDepth--;
      flow.paragraph();
    },
  },
  pre: {
    open(flow) {
      flow.openPre();
      flow.paragraph();
    },
    close(flow) {
      flow.inPre = false;
      flow.paragraph();
    },
  },
  abbr: {
    close(flow, element) {
      const title = attribute(element, 'title');
      if (title !== undefined) flow.abbreviations.set(textOf(element).replace(/\s+/g, ' ').trimStart(), title);
    },
  },
};
