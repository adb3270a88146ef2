import { attribute, childElements, closest, type PageElement, textOf, words } from '../parse/tree';
import { collapse, isBlank } from '../text';
import type { Flow, TextPart } from './flow';
import { withoutMarkerBrackets } from './markers';
import type { Profile, ReadContext } from './profile';
import { prunedBecause } from './pruning';
import { type TagHandler, TAGS } from './tags';
import { wrapAtSentences } from './wrap';

const FORMATTING = words('b strong i em mark u');

const isCell = (element: PageElement): boolean => element.tag === 'td' || element.tag === 'th';

const said = (name: string, detail: string | undefined): string =>
  detail && !isBlank(detail) ? `${name}: ${collapse(withoutMarkerBrackets(detail))}` : name;

const control = (element: PageElement, name: string, detail?: string): TextPart[] => [
  { text: `[${said(name, detail)}]`, node: element },
];

type Replacer = (element: PageElement, context: ReadContext) => TextPart[] | undefined;

const embedded =
  (kind: 'image' | 'frame', name: string): Replacer =>
  (element, { markers }) => {
    const label = [{ text: said(name, attribute(element, 'alt')), node: element }];
    const source = attribute(element, 'src');
    return (source && !source.startsWith('data:') && markers.numbered(element, kind, source, label)) || label;
  };

const REPLACERS: Readonly<Record<string, Replacer>> = {
  a(element, { markers }) {
    const href = attribute(element, 'href')?.trim();
    if (href === undefined || /^(tel|javascript):/i.test(href)) return undefined;
    const label = markers.label(element);
    if (!label.length) return undefined;
    if (/^mailto:/i.test(href))
      return [...label, { text: ` (${href.slice('mailto:'.length).split('?')[0]})`, node: element }];
    return markers.numbered(element, 'link', href, label);
  },
  img: embedded('image', 'Image'),
  iframe: embedded('frame', 'iframe'),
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
    if (element.parent!.children.find((child) => child.type === 'element') === element) return;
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

export const chatgptSearch: Profile = {
  name: 'chatgpt-search',
  label: 'ChatGPT search',
  approximate: true,
  window: { unit: 'characters', size: 14_700 },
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
  prunes: prunedBecause,
  drops: (node) => node.type === 'element' && (node.tag === 'math' || prunedBecause(node) !== undefined),
  replace: (element, context) =>
    Object.hasOwn(REPLACERS, element.tag) ? REPLACERS[element.tag](element, context) : undefined,
  splitsWords: (element) => !FORMATTING.has(element.tag),
  wrap: (line) => wrapAtSentences(line, 500),
  windowHeader: (_first, _last, total) => [`Total lines: ${total}`],
  findMiss: (pattern) => `No matching text found for "${pattern}"`,
};
