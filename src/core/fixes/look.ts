import type { Element } from 'hast';
import type { Document } from '../document/document';
import { matcherFor, type StyleRule, styleRules, type Stylesheet, stylesheetLinks } from '../document/styles';
import { attribute, classes, closest, type PageElement, tagged, textOf } from '../document/tree';
import { lastOf, remembered, uniqueBy } from '../lists';
import type { Origin } from '../origin';
import { listSome, quote } from '../text';
import type { Range } from '../types';
import { type DrawnPlace, drawnPlaceOf } from './drawn-place';
import type { MovedElements } from './moved-elements';
import { netChange } from './outline';
import { type HasStyle, type RuleFor, type Style, whyOutOfSight } from './positioning';

/** Whitespace beside or inside an element with one of these styles takes room. */
const SHOWS_WHITESPACE = /(?:^|[;\s])(?:display\s*:\s*(?:inline|var\())/i;
/** This one is inherited. */
const KEEPS_WHITESPACE = /(?:^|[;\s])white-space(?:-collapse)?\s*:\s*(?:pre(?!-line)|break-spaces|var\()/i;
/** The same, by the usual utility classes, whose stylesheet may be made by a build or come from another host. */
const SHOWING_CLASS = /(?:^|[:-])(?:inline(?:-block|-flex)?|whitespace-pre(?:-wrap)?)$/;
const ADDS_WORDS = /^content:(?!''|""|none)/;
const PSEUDO_ELEMENT = /::|:(?:before|after)/;
const DEPENDS_ON_ORDER = /[+~](?!=)|:(?:first|last|nth|nth-last|only)-(?:child|of-type)/;
const MOST_NAMED_RULES = 2;

const styleOf = (element: PageElement): string => attribute(element, 'style') ?? '';

const signature = ({ tagName, properties: { id, className } }: Element): string =>
  `${tagName} ${id} ${className?.toString()}`;

const nameOfRule = ({ selector, path }: StyleRule): string =>
  `${quote(selector.replace(/([+~>])(?!=)/g, ' $1 '))} in ${path ?? 'this page'}`;

const isCss = ({ path }: Stylesheet): boolean => /\.css$/i.test(path);

const stemOf = (path: string): string => lastOf(path.split(/[?#]/)[0].split('/')).split('.')[0];

/** Whether a page links some stylesheets, and each but those of fonts is at hand as the browser gets it. */
function areAllKnown(document: Document, sheets: Stylesheet[]): boolean {
  const known = new Set(sheets.filter(isCss).map(({ path }) => stemOf(path)));
  const addresses = stylesheetLinks(document).map((link) => attribute(link, 'href') ?? '');
  const needed = addresses.filter((address) => !/font/i.test(address));
  return needed.length > 0 && needed.every((address) => known.has(stemOf(address)));
}

/** The sheets that a page links, by their names. A template, or a sheet that imports others, may get any. */
function sheetsOf(document: Document, sheets: Stylesheet[]): Stylesheet[] {
  if (document.isTemplate || document.isFragment || document.lacksLayout || document.layout) return sheets;
  const links = stylesheetLinks(document);
  const stems = new Set(links.map((link) => stemOf(attribute(link, 'href') ?? '')));
  const named = sheets.filter(({ path }) => stems.has(stemOf(path)));
  // The compiled sheet has what Sass files only hint at.
  const compiled = new Set(named.filter(isCss).map(({ path }) => stemOf(path)));
  const linked = named.filter((sheet) => isCss(sheet) || !compiled.has(stemOf(sheet.path)));
  const texts = [
    ...linked.map(({ text }) => text),
    ...tagged(document, 'style').flatMap(({ children }) => children.map(textOf)),
  ];
  return texts.some((text) => /@(?:import|use)\b/.test(text)) ? sheets : linked;
}

/** What a page's styles say about a fix that leaves its text alone. */
export class Look {
  private parsed?: StyleRule[];
  private showing?: Origin[];
  private matcher?: (selector: string) => Element[];
  private readonly matches = new Map<string, Element[]>();
  private readonly styled = new Map<Style, Set<Element>>();

  constructor(
    private readonly document: Document,
    private readonly sheets: Stylesheet[],
  ) {}

  private get rules(): StyleRule[] {
    this.parsed ??= styleRules(this.document, sheetsOf(this.document, this.sheets));
    return this.parsed;
  }

  /** Whether whitespace at the cells of a table would show. */
  showsWhitespaceIn(table: Range): boolean {
    this.showing ??= this.partsThatShowWhitespace();
    return this.showing.some(({ start }) => table.start <= start && start < table.end);
  }

  /** A sentence that names the rules which style other elements once the page is in a new order. */
  orderCaution(moved: Document): string | undefined {
    const inNew = matcherFor(moved);
    const ordered = this.rules.filter(({ selector }) => DEPENDS_ON_ORDER.test(selector));
    const changed = uniqueBy(ordered, ({ selector }) => selector).filter(
      ({ selector }) => netChange(this.matching(selector).map(signature), inNew(selector).map(signature)).size > 0,
    );
    if (!changed.length) return undefined;
    return `The look will change, because CSS depends on the order: ${listSome(changed.map(nameOfRule), MOST_NAMED_RULES)}.`;
  }

  /** Where visitors will see moved blocks, if that is known. */
  placeOf(moved: MovedElements): DrawnPlace | undefined {
    return drawnPlaceOf(moved, this.has, areAllKnown(this.document, this.sheets));
  }

  /** Why a move would take a menu from visitors. */
  loss({ blocks }: MovedElements): string | undefined {
    return blocks.map((block) => whyOutOfSight(this.document, block, this.has, this.ruleFor)).find(Boolean);
  }

  /** Whether an element has a style: by a rule, by its own attribute, or by a utility class. */
  private readonly has: HasStyle = (element, style) => {
    const { declaration, utility } = style;
    const styled = remembered(
      this.styled,
      style,
      () => new Set(this.rulesWith(style).flatMap(({ selector }) => this.matching(selector))),
    );
    return (
      styled.has(element.hast) ||
      declaration.test(styleOf(element)) ||
      classes(element).some((name) => utility?.test(name))
    );
  };

  private readonly ruleFor: RuleFor = ({ hast }, style) => {
    const rule = this.rulesWith(style).find(({ selector }) => this.matching(selector).includes(hast));
    return rule && nameOfRule(rule);
  };

  private rulesWith({ declaration, isAtEveryWidth }: Style): StyleRule[] {
    return this.rules.filter(
      ({ selector, declarations, isConditional }) =>
        !(isAtEveryWidth && isConditional) &&
        !PSEUDO_ELEMENT.test(selector) &&
        declarations.some((text) => declaration.test(text)),
    );
  }

  private matching(selector: string): Element[] {
    const matcher = (this.matcher ??= matcherFor(this.document));
    return remembered(this.matches, selector, () => matcher(selector));
  }

  private partsThatShowWhitespace(): Origin[] {
    const styledBy = (pattern: RegExp, isPseudo: RegExp | undefined): Set<Element> => {
      const rules = this.rules.filter(
        ({ selector, declarations }) =>
          (isPseudo?.test(selector) ?? !/:(?:before|after)/.test(selector)) &&
          declarations.some((text) => pattern.test(text)),
      );
      return new Set(rules.flatMap(({ selector }) => this.matching(selector)));
    };
    const [inline, keeping] = [SHOWS_WHITESPACE, KEEPS_WHITESPACE].map((pattern) => styledBy(pattern, undefined));
    const followed = styledBy(ADDS_WORDS, /:after/);

    const shows = (part: PageElement): boolean =>
      inline.has(part.hast) ||
      followed.has(part.hast) ||
      SHOWS_WHITESPACE.test(styleOf(part)) ||
      classes(part).some((name) => SHOWING_CLASS.test(name)) ||
      closest(part, (outer) => keeping.has(outer.hast) || KEEPS_WHITESPACE.test(styleOf(outer))) !== undefined;
    const parts = ['tr', 'td', 'th'].flatMap((tag) => tagged(this.document, tag));
    return parts.filter(shows).map(({ origin }) => origin);
  }
}
