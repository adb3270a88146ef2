import { addTo, remembered } from '../../core/lists';
import { collapse, escapeRegExp, positionsIn } from '../../core/text';
import type { LayoutFault, Offset } from '../../core/types';
import type { FileCache } from '../file-cache';
import { ancestors, basename, isInside, withoutExtension } from '../paths';
import type { Site } from '../site';
import { likenessOfTags, type Tag, tagAt } from './likeness';
import {
  likenessOfNeighbours,
  type Neighbours,
  neighboursOf,
  openerOf,
  type PartialText,
  withPartials,
} from './neighbours';
import { overrideOf } from './overrides';
import { type Template, templatesOf } from './template-files';

const TELLING_LENGTH = 20;
const LEAST_SCORE = 2;
/** A lead of one neighbour is often by chance: a partial has fewer than the layout that it was cut from. */
const MARGIN = 1;
const MOST_TWINS = 5;
/** A page has few of these, so one template that has the bare tag is the one. */
const LANDMARKS = new Set(['nav', 'header', 'aside', 'footer', 'main']);

const HUGO_CONTENTS = { id: 'TableOfContents', statement: /\{\{-?\s*[$\w.]*\.TableOfContents\s*-?\}\}/g };

export type TemplatePlace = NonNullable<LayoutFault['template']>;

/** A start tag in a template. */
export interface Written {
  template: Template;
  start: Offset;
  /** Where it ends, if it is no tag but a statement whose markup the generator makes. */
  statementEnd?: Offset;
}

interface Sighting extends Written {
  /** For the tag with the one that it follows at once, and with all its neighbours. */
  own: number;
  score: number;
}

function partialsAmong(templates: Template[]): PartialText {
  const byName = new Map<string, Template[]>();
  for (const template of templates) addTo(byName, withoutExtension(basename(template.path)), template);
  return (named) => {
    const name = withoutExtension(named).replace(/^[./]+/, '');
    const meant = byName.get(basename(name))?.filter(({ path }) => withoutExtension(path).endsWith(`/${name}`));
    return meant?.length === 1 ? meant[0].text : undefined;
  };
}

/** Finds the files of a site that wrote markup in its built pages, by that markup's literal parts. */
export class Templates {
  private readonly traced = new Map<string, Sighting[]>();
  private readonly around = new Map<string, Neighbours[]>();
  readonly partialText: PartialText;

  private constructor(
    private readonly site: Site,
    readonly all: Template[],
  ) {
    this.partialText = partialsAmong(all);
  }

  static of(cache: FileCache, site: Site): Promise<Templates> {
    const around = ancestors(site.root).find((folder) => site.templates.every((named) => isInside(folder, named)));
    const key = `templates ${site.root} ${site.templates.join()}`;
    return cache.remember(key, around ?? site.root, async () => new Templates(site, await templatesOf(cache, site)));
  }

  trace(html: string, offset: Offset): Pick<LayoutFault, 'template' | 'written' | 'twins'> | undefined {
    const placeOf = ({ template: { path, text }, start }: Written): TemplatePlace => ({
      path,
      line: positionsIn(text)(start).line,
    });
    const all = this.writersOf(html, offset);
    if (all.length !== 1) return all.length ? { twins: all.map(placeOf) } : undefined;
    const [found] = all;
    const { path, text } = found.template;
    const override = overrideOf(this.site, path);
    const written = collapse(text.slice(found.start, found.statementEnd ?? tagAt(text, found.start)?.end));
    return { template: override ? { ...placeOf(found), override } : placeOf(found), written };
  }

  /** The one template that has some words as they are, such as an announcement in an override of a packaged theme. */
  traceWords(words: string): TemplatePlace | undefined {
    const [found, other] = words.length < TELLING_LENGTH ? [] : this.all.filter(({ text }) => text.includes(words));
    return found && !other
      ? { path: found.path, line: positionsIn(found.text)(found.text.indexOf(words)).line }
      : undefined;
  }

  /** What wrote the start tag around an offset of a built page. A doubtful answer is none. */
  locate(html: string, offset: Offset): Written | undefined {
    const [only, twin] = this.writersOf(html, offset);
    return twin ? undefined : only;
  }

  /** The few places that fit the start tag around an offset of a built page best, and about equally well. */
  writersOf(html: string, offset: Offset): Written[] {
    const tag = this.all.length ? tagAt(html, html.lastIndexOf('<', offset)) : undefined;
    if (!tag || tag.end <= offset) return [];
    const neighbours = neighboursOf(html, tag);
    const key = JSON.stringify(
      [tag, ...neighbours.flat()].map(({ name, attributes }) => [
        name,
        ...attributes.keys(),
        ...['id', 'class', 'src'].map((own) => attributes.get(own)),
      ]),
    );
    const equals = remembered(this.traced, key, () => this.search(tag, neighbours, openerOf(html, tag)));
    if (equals.length < 2) return equals;
    // One layout may write out what another includes. Against a partial, a layout with its partials would always win.
    const areLayouts = equals.every(({ template }) => /<body[\s>]/i.test(template.text));
    const textOf = ({ text }: Template): string => (areLayouts ? withPartials(text, this.partialText) : text);
    const fits = equals.map((sighting) => ({ ...sighting, ...fitOf(textOf(sighting.template), html) }));
    const [leader] = fits.toSorted((a, b) => b.shared - a.shared || b.share - a.share);
    // A small partial has few classes, and may have printed them all.
    const best = fits.filter(({ shared, share }) => shared === leader.shared || (!areLayouts && share >= leader.share));
    return best.length > MOST_TWINS ? [] : best;
  }

  /** A written tag's neighbours without its template's partials, which may print nothing, and with them. */
  private waysAround({ path, text }: Template, written: Tag): Neighbours[] {
    return remembered(this.around, `${written.start} ${path}`, () => [
      neighboursOf(text, written),
      neighboursOf(text, written, this.partialText),
    ]);
  }

  private statementsMaking({ attributes }: Tag): Sighting[] {
    if (attributes.get('id') !== HUGO_CONTENTS.id) return [];
    return this.all.flatMap((template) =>
      [...template.text.matchAll(HUGO_CONTENTS.statement)].map(({ index: start, 0: whole }) => ({
        template,
        start,
        statementEnd: start + whole.length,
        own: LEAST_SCORE,
        score: LEAST_SCORE,
      })),
    );
  }

  /** The places that are most like a tag, if they are like it enough. */
  private search(tag: Tag, neighbours: Neighbours, opener: Tag | undefined): Sighting[] {
    const opening = new RegExp(`<${escapeRegExp(tag.name)}(?![\\w-])`, 'gi');
    const sightings = this.all.flatMap((template) =>
      [...template.text.matchAll(opening)].flatMap(({ index: start }): Sighting | [] => {
        const written = tagAt(template.text, start);
        const own = written && likenessOfTags(tag, written);
        if (!written || own === undefined) return [];
        const shared = likenessOfNeighbours(neighbours, this.waysAround(template, written));
        const writtenOpener = opener && openerOf(template.text, written);
        const around = (writtenOpener && likenessOfTags(opener, writtenOpener)) ?? 0;
        return { template, start, own: own + around, score: own + shared / 2 };
      }),
    );
    const ranked = withoutOverridden([...sightings, ...this.statementsMaking(tag)]).sort((a, b) => b.score - a.score);
    const [best, second] = ranked;
    const isTelling =
      best && (best.own >= LEAST_SCORE || best.score >= LEAST_SCORE * 2 || (!second && LANDMARKS.has(tag.name)));
    return isTelling
      ? ranked.filter(({ own, score }) => score === best.score || (own >= best.own && score >= best.score - MARGIN))
      : [];
  }
}

/** How many of a template's literal classes and ids a page has, and what share of them. Two layouts may share a header, and differ below it. */
function fitOf(text: string, html: string): { shared: number; share: number } {
  const literal = [...new Set(text.match(/\b(?:class|id)="[^"{<]+"/g))];
  const shared = literal.filter((attribute) => html.includes(attribute)).length;
  return { shared, share: shared / (literal.length || 1) };
}

/** A site's own copy of a theme's file takes its place. */
function withoutOverridden(sightings: Sighting[]): Sighting[] {
  const isThemes = ({ template }: Sighting): boolean => /\/themes\//.test(template.path);
  const own = new Set(
    sightings.filter((sighting) => !isThemes(sighting)).map(({ template }) => basename(template.path)),
  );
  return sightings.filter((sighting) => !isThemes(sighting) || !own.has(basename(sighting.template.path)));
}
