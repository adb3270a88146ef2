import { routeKey } from '../../core/address';
import { groupBy } from '../../core/lists';
import { adviceOf } from '../../core/rules';
import { IN_LAYOUT } from '../../core/rules/rule';
import { percent } from '../../core/text';
import type { PlacedFinding } from '../../core/view/summary';
import { isErrorPage } from '../build/routes';
import { causeOf, identitiesOf, identityInTemplate, isOncePerPage, isSiteWide, lacksLayout } from './identity';
import type { Audit, AuditedPage } from './types';

export interface Both<Value> {
  old: Value;
  new: Value;
}

/** What a search result shows of a page. */
export type Shown = 'title' | 'snippet';

export type BriefFinding = Pick<PlacedFinding, 'rule' | 'severity' | 'message' | 'line'>;

export interface PageChange {
  path: string;
  status: 'changed' | 'same' | 'added' | 'removed';
  contentLine: Partial<Both<number>>;
  contentShare: Partial<Both<number>>;
  /** These two are absent if they are the same. */
  title?: Both<string>;
  snippet?: Both<string>;
  /** Present only if so many links have gone that a menu may be lost. */
  links?: Both<number>;
  queriesGained: string[];
  queriesLost: string[];
  newFindings: BriefFinding[];
  goneFindings: BriefFinding[];
}

export interface Comparison {
  /** The greatest change first. */
  pages: PageChange[];
  /** The medians, over the pages that both have. */
  typical: Pick<PageChange, 'contentLine' | 'contentShare'>;
  counts: Record<PageChange['status'] | 'newFindings' | 'goneFindings', number>;
  /** The pages that one of the audits could not analyse. Nothing else counts them. */
  notCompared: string[];
  /** How many pages only one of the audits read in their layout. */
  builtInOne: number;
  /** Of the pages that both have, how many have another's title, and another's snippet. */
  sharing: Record<Shown, Both<number>>;
}

/** An edit drops a link or two. A broken theme drops a share of them. */
const MANY_LOST = { links: 5, share: 0.25 };

type Pair = Partial<Both<AuditedPage>>;

/** By path; then by address, so that a source meets its built page; then by the end of the path. */
function pairPages(olds: AuditedPage[], nows: AuditedPage[]): Pair[] {
  const routeOf = ({ url }: AuditedPage): string => (url ? routeKey(url) : '');
  const withoutTop = (path: string): string => path.replace(/^[^/]*\//, '');
  const ways: [(old: AuditedPage) => string, (now: AuditedPage) => string][] = [
    [({ path }) => path, ({ path }) => path],
    [routeOf, routeOf],
    [({ path, layout }) => withoutTop(layout ?? path), ({ path }) => path],
    [({ path }) => path, ({ path, layout }) => withoutTop(layout ?? path)],
  ];
  const partners = new Map<AuditedPage, AuditedPage>();
  const unpaired = new Set(olds);
  for (const [oldKey, newKey] of ways) {
    const byKey = new Map([...unpaired].map((old) => [oldKey(old), old]));
    for (const now of nows) {
      const old = partners.has(now) || !newKey(now) ? undefined : byKey.get(newKey(now));
      if (old && unpaired.delete(old)) partners.set(now, old);
    }
  }
  return [...nows.map((now) => ({ old: partners.get(now), new: now })), ...[...unpaired].map((old) => ({ old }))];
}

const breaks = (page: AuditedPage | undefined, rule: string): boolean =>
  page !== undefined && [...page.findings.map((finding) => finding.rule), ...(page.layoutFaults ?? [])].includes(rule);

/** The findings that the other audit does not have. One with repeats is new if any of them is, and gone when all are. */
function onlyIn(side: 'old' | 'new', pairs: Pair[]): Set<PlacedFinding> {
  const other = side === 'old' ? 'new' : 'old';
  const all = (of: 'old' | 'new'): PlacedFinding[] => pairs.flatMap((pair) => pair[of]?.findings ?? []);
  const usesMarked = [...all('old'), ...all('new')].every(({ marked }) => marked !== undefined);
  const identities = (finding: PlacedFinding): string[] => identitiesOf(finding, usesMarked);
  const siteWide = new Set(all(other).filter(isSiteWide).flatMap(identities));
  const inTemplates = new Set(all(other).flatMap((finding) => identityInTemplate(finding) ?? []));
  const causes = new Set(all(other).filter(isSiteWide).map(causeOf));
  // Such a finding is known by its rule alone, which a second menu breaks too.
  const isSecondCause = (finding: PlacedFinding): boolean =>
    isSiteWide(finding) &&
    isOncePerPage(finding.rule) &&
    siteWide.has(finding.rule) &&
    !causes.has(causeOf(finding)) &&
    pairs.some((pair) => breaks(pair[side], finding.rule) && !breaks(pair[other], finding.rule));
  const only = new Set<PlacedFinding>();
  for (const pair of pairs) {
    const known = groupBy((pair[other]?.findings ?? []).flatMap(identities), (key) => key);
    const left = new Map(known.map((same) => [same[0], same.length]));
    for (const finding of pair[side]?.findings ?? []) {
      // One audit may put down to the layout what the other, of built pages alone, finds on each page.
      const isLayouts = isSiteWide(finding) || pair[other]?.layoutFaults?.includes(finding.rule);
      const lacks = identities(finding).map((key) => {
        const unclaimed = left.get(key) ?? 0;
        left.set(key, unclaimed - 1);
        return unclaimed < 1 && !(isLayouts && siteWide.has(key));
      });
      const isLacking = side === 'new' ? lacks.some(Boolean) : lacks.every(Boolean);
      if ((isLacking || isSecondCause(finding)) && !inTemplates.has(identityInTemplate(finding) ?? ''))
        only.add(finding);
    }
  }
  return only;
}

/** Marks the findings of an audit that a baseline does not have. */
export function markNew(audit: Audit, baseline: Audit): void {
  const fresh = onlyIn('new', pairPages(baseline.pages, audit.pages));
  for (const { findings } of audit.pages) for (const finding of findings) finding.isNew = fresh.has(finding);
}

function lostLinks({ old, new: now }: Pair): PageChange['links'] {
  if (old?.linkCount === undefined || now?.linkCount === undefined) return undefined;
  const isMany = old.linkCount - now.linkCount >= Math.max(MANY_LOST.links, old.linkCount * MANY_LOST.share);
  return isMany ? { old: old.linkCount, new: now.linkCount } : undefined;
}

/** Returns a function that lists the findings which only one side of a pair has. */
function listerOf(side: 'old' | 'new', pairs: Pair[]): (pair: Pair) => BriefFinding[] {
  const only = onlyIn(side, pairs);
  const told = pairs.flatMap((pair) => pair[side]?.findings.filter(isSiteWide) ?? []);
  const severities = new Map(told.map(({ rule, severity }) => [rule, severity]));
  return (pair) => {
    const [page, other] = side === 'old' ? [pair.old, pair.new] : [pair.new, pair.old];
    const own = (page?.findings ?? [])
      .filter((finding) => only.has(finding))
      .map(({ rule, severity, message, line }) => ({ rule, severity, message, line }));
    // A fault of the layout is told on one page, but it comes to each page, or goes from it.
    const untold = [...new Set(page?.layoutFaults)].flatMap((rule) => {
      const severity = severities.get(rule);
      if (!severity || !other || breaks(other, rule) || own.some((finding) => finding.rule === rule)) return [];
      return { rule, severity, message: `${IN_LAYOUT}${adviceOf(rule)}.`, line: 1 };
    });
    return [...own, ...untold];
  };
}

function changeOf({ old, new: now }: Pair, newFindings: BriefFinding[], goneFindings: BriefFinding[]): PageChange {
  const foundIn = (page?: AuditedPage): string[] =>
    (page?.queries ?? []).filter(({ status }) => status === 'found').map(({ query }) => query);
  const changedText = (key: Shown): Both<string> | undefined =>
    old && now && old[key] !== now[key] ? { old: old[key], new: now[key] } : undefined;
  const change: PageChange = {
    path: (now ?? old)?.path ?? '',
    status: 'same',
    contentLine: { old: old?.contentLine, new: now?.contentLine },
    contentShare: { old: old?.firstRead.contentShare, new: now?.firstRead.contentShare },
    title: changedText('title'),
    snippet: changedText('snippet'),
    links: lostLinks({ old, new: now }),
    queriesGained: foundIn(now).filter((query) => !foundIn(old).includes(query)),
    queriesLost: foundIn(old).filter((query) => !foundIn(now).includes(query)),
    newFindings,
    goneFindings,
  };
  if (!old || !now) return { ...change, status: old ? 'removed' : 'added' };
  const lists = [change.queriesGained, change.queriesLost, change.newFindings, change.goneFindings];
  const isMoved =
    old.contentLine !== now.contentLine || percent(old.firstRead.contentShare) !== percent(now.firstRead.contentShare);
  return isMoved || change.title || change.snippet || change.links || lists.some(({ length }) => length)
    ? { ...change, status: 'changed' }
    : change;
}

function medians(values: Partial<Both<number>>[]): Partial<Both<number>> {
  const median = (side: 'old' | 'new'): number | undefined => {
    const sorted = values.flatMap((value) => value[side] ?? []).sort((a, b) => a - b);
    return sorted.at(sorted.length >> 1);
  };
  return { old: median('old'), new: median('new') };
}

function sharing(key: Shown, pairs: Pair[]): Both<number> {
  const inBoth = pairs.filter((pair) => pair.old && pair.new);
  const countIn = (side: 'old' | 'new'): number => {
    const texts = inBoth.map((pair) => pair[side]?.[key] ?? '').filter(Boolean);
    return groupBy(texts, (text) => text).flatMap((same) => (same.length > 1 ? same : [])).length;
  };
  return { old: countIn('old'), new: countIn('new') };
}

const wasRead = ({ incomplete, firstRead }: AuditedPage): boolean => !incomplete || firstRead.blocks.length > 0;

export function compareAudits(old: Pick<Audit, 'pages'>, now: Pick<Audit, 'pages'>): Comparison {
  // A build's error page is left out of an audit, but a copy of that build is not known for one.
  const all = pairPages(old.pages, now.pages).filter(
    (pair) => (pair.old && pair.new) ?? !isErrorPage((pair.old ?? pair.new)?.path ?? ''),
  );
  const isComparable = (pair: Pair): boolean => !pair.old || !pair.new || (wasRead(pair.old) && wasRead(pair.new));
  const pairs = all.filter(isComparable);
  const [newIn, goneFrom] = [listerOf('new', pairs), listerOf('old', pairs)];
  const size = ({ contentShare }: PageChange): number =>
    Math.abs((contentShare.new ?? 0) - (contentShare.old ?? contentShare.new ?? 0));
  const pages = pairs
    .map((pair) => changeOf(pair, newIn(pair), goneFrom(pair)))
    .sort((a, b) => size(b) - size(a) || (a.path < b.path ? -1 : 1));
  const withStatus = (wanted: PageChange['status']): PageChange[] => pages.filter(({ status }) => status === wanted);
  // Among many pages that stayed the same, the gain of a few would not show.
  const kept = withStatus('changed').length ? withStatus('changed') : withStatus('same');
  const counts = { changed: 0, same: 0, added: 0, removed: 0, newFindings: 0, goneFindings: 0 };
  for (const { status, newFindings, goneFindings } of pages) {
    counts[status]++;
    counts.newFindings += newFindings.length;
    counts.goneFindings += goneFindings.length;
  }
  return {
    pages,
    typical: {
      contentLine: medians(kept.map(({ contentLine }) => contentLine)),
      contentShare: medians(kept.map(({ contentShare }) => contentShare)),
    },
    counts,
    builtInOne: pairs.filter((pair) => pair.old && pair.new && lacksLayout(pair.old) !== lacksLayout(pair.new)).length,
    sharing: { title: sharing('title', pairs), snippet: sharing('snippet', pairs) },
    notCompared: all.flatMap((pair) => (isComparable(pair) ? [] : (pair.new?.path ?? []))),
  };
}
