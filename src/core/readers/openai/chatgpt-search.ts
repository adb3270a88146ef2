import { attribute, childElements, closest, type PageElement, textOf, words } from '../../document/tree';
import { collapse, isBlank } from '../../text';
import { CHATGPT_SEARCH } from './facts';
import type { Flow } from './flow';
import { withoutMarkerBrackets } from './markers';
import type { TextPart } from './output';
import type { ReadContext } from './profile';
import { prunedBecause } from './pruning';
import { openAiReader } from './reader';
import { type TagHandler, TAGS } from './tags';
import { wrapAtSentences } from './wrap';

const LINE_LENGTH = 500;
const FORMATTING = words('b strong i em mark u');

const isCell = (element: PageElement): boolean => element.tag === 'td' || element.tag === 'th';

const cleaned = (text: string | undefined): string => collapse(withoutMarkerBrackets(text ?? ''));

function control(element: PageElement, name: string, written?: string): TextPart[] {
  const detail = cleaned(written);
  return [{ text: detail ? `[${name}: ${detail}]` : `[${name}]`, node: element, kind: 'label' }];
}

type Replacer = (element: PageElement, context: ReadContext) => TextPart[] | undefined;

const embedded =
  (name: string): Replacer =>
  (element, { markers }) => {
    const alt = cleaned(attribute(element, 'alt'));
    const label: TextPart[] = [{ text: alt ? `${name}: ` : name, node: element, kind: 'label' }];
    if (alt) label.push({ text: alt, node: element, kind: element.tag === 'img' ? 'alt' : 'label' });
    const source = attribute(element, 'src');
    if (!source || source.startsWith('data:')) return label;
    return markers.numbered(element, source, label) ?? label;
  };

const REPLACERS: Readonly<Record<string, Replacer>> = {
  a(element, { markers }) {
    const href = attribute(element, 'href')?.trim();
    if (href === undefined || /^(tel|javascript):/i.test(href)) return undefined;
    const label = markers.label(element);
    if (!label.length) return undefined;
    if (/^mailto:/i.test(href))
      return [...label, { text: ` (${href.slice('mailto:'.length).split('?')[0]})`, node: element, kind: 'label' }];
    return markers.numbered(element, href, label);
  },
  img: embedded('Image'),
  iframe: embedded('iframe'),
  input: (element) =>
    attribute(element, 'type')?.toLowerCase() === 'hidden'
      ? []
      : control(element, 'Input', attribute(element, 'placeholder')),
  select: (element) => control(element, 'Select'),
  button: (element) =>
    childElements(element).length || isBlank(textOf(element)) ? undefined : control(element, 'Button', textOf(element)),
};

function breakOutsideCells(flow: Flow, element: PageElement): void {
  if (!closest(element, isCell)) flow.paragraph();
}

const runsOnInCells: TagHandler = { open: breakOutsideCells, close: breakOutsideCells };

const cell: TagHandler = {
  open(flow, element) {
    if (element.parent?.children.find((child) => child.type === 'element') === element) return;
    flow.dropHeldSpace();
    flow.mark('  |');
    flow.piece([{ text: ' ' }]);
  },
};

const row: TagHandler = {
  close(flow, element) {
    const cells = childElements(element);
    flow.line();
    if (!cells.length || cells.some(({ tag }) => tag !== 'th')) return;
    flow.mark(cells.map(() => '---').join(' | '));
    flow.line();
  },
};

function backtick(flow: Flow): void {
  flow.mark('`');
  if (!flow.inPre) flow.inCode = !flow.inCode;
}

export const chatgptSearch = openAiReader(CHATGPT_SEARCH, {
  tags: {
    ...TAGS,
    p: runsOnInCells,
    div: runsOnInCells,
    td: cell,
    th: cell,
    tr: row,
    code: { open: backtick, close: backtick },
  },
  honoursBase: true,
  singleSpaces: true,
  preamble: () => '',
  characters: withoutMarkerBrackets,
  drops: (node) => node.type === 'element' && (node.tag === 'math' || prunedBecause(node) !== undefined),
  replace: (element, context) =>
    Object.hasOwn(REPLACERS, element.tag) ? REPLACERS[element.tag](element, context) : undefined,
  splitsWords: (element) => !FORMATTING.has(element.tag),
  wrap: (line) => wrapAtSentences(line, LINE_LENGTH),
  windowHeader: (_first, _last, total) => [`Total lines: ${total}`],
  findMiss: (pattern) => `No matching text found for "${pattern}"`,
});
