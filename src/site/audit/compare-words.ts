import { count, percent } from '../../core/text';
import type { Both, Comparison, PageChange } from './compare';
import type { Audit } from './types';

const MOST_NOTED = 200;
const TELLING_POINTS = 10;

export const changedPages = ({ pages }: Comparison): PageChange[] => pages.filter(({ status }) => status !== 'same');

export const nameOf = ({ path, status }: PageChange): string => (status === 'changed' ? path : `${path} (${status})`);

export function detailsOf({
  title,
  snippet,
  links,
  queriesGained,
  queriesLost,
  newFindings,
  goneFindings,
}: PageChange): string[] {
  return [
    ...(links ? [`links lost: ${links.old} → ${links.new}`] : []),
    ...(title ? [`title was: ${title.old}`, `title now: ${title.new}`] : []),
    ...(snippet ? [`snippet was: ${snippet.old}`, `snippet now: ${snippet.new}`] : []),
    ...queriesGained.map((query) => `query gained: ${query}`),
    ...queriesLost.map((query) => `query lost: ${query}`),
    ...newFindings.map(({ rule, severity, message }) => `new ${severity}: ${message} [${rule}]`),
    ...goneFindings.map(({ rule, severity }) => `gone: ${rule} (${severity})`),
  ];
}

function fromTo({ old, new: now }: Partial<Both<number>>, show: (value: number) => string): string {
  const [before, after] = [old, now].map((value) => (value === undefined ? 'none' : show(value)));
  return before === after ? after : `${before} → ${after}`;
}

export const describeStart = ({ contentLine }: Comparison['typical']): string =>
  fromTo(contentLine, (line) => `L${line}`);

export const describeShare = ({ contentShare }: Comparison['typical']): string => fromTo(contentShare, percent);

function pointsGained({ contentShare: { old, new: now } }: Comparison['typical']): number {
  return old === undefined || now === undefined ? 0 : (now - old) * 100;
}

/** A short page keeps its share wherever its menu is, so the median can hide what the long pages gain or lose. */
function describeOutliers({ typical, pages }: Comparison): string {
  const sentence = (verb: string, sign: number): string => {
    const isTelling = (page: Comparison['typical']): boolean => pointsGained(page) * sign >= TELLING_POINTS;
    const { length } = isTelling(typical) ? [] : pages.filter(isTelling);
    return length ? ` The share ${verb} by ${TELLING_POINTS} points or more on ${count(length, 'page')}.` : '';
  };
  return sentence('rose', 1) + sentence('fell', -1);
}

function describeSharing({ sharing }: Comparison): string {
  const changed = Object.entries(sharing).filter(([, pages]) => pages.old !== pages.new);
  return changed.map(([what, pages]) => ` Pages that share a ${what}: ${fromTo(pages, String)}.`).join('');
}

function describeChanges(comparison: Comparison): string {
  const { counts, typical, builtInOne, pages: all } = comparison;
  const { changed, same, added, removed, newFindings, goneFindings } = counts;
  if (!changed && !added && !removed) return `No change on ${count(same, 'page')}.`;
  const others = [added && `${added} added`, removed && `${removed} removed`].filter(Boolean);
  const pages = [`${changed} of ${count(changed + same, 'page')} changed`, ...others].join(', ');
  const usual = changed
    ? ` Typical changed page: content starts at ${describeStart(typical)}, and is ${describeShare(typical)} of the first read.`
    : '';
  const losers = all.filter(({ links }) => links).length;
  const loss = losers ? ` Many links are gone from ${count(losers, 'page')}: check that no menu was lost.` : '';
  const unbuilt = builtInOne
    ? ` Only one of the two audits had a build for ${count(builtInOne, 'page')}, so the layout shows as a change there.`
    : '';
  return `${pages}.${unbuilt}${usual}${describeOutliers(comparison)}${describeSharing(comparison)} Findings: ${newFindings} new, ${goneFindings} gone.${loss}`;
}

/** The whole comparison in a few sentences. */
export function describeComparison(comparison: Comparison): string {
  const { notCompared } = comparison;
  if (!notCompared.length) return describeChanges(comparison);
  const others = notCompared.length > 1 ? ` and ${count(notCompared.length - 1, 'other page')}` : '';
  return `${describeChanges(comparison)} One of the two audits could not analyse ${notCompared[0]}${others}.`;
}

export function describeFigures(page: Comparison['typical']): string {
  const { old, new: now } = page.contentLine;
  if (old === undefined && now === undefined) return 'no content was found';
  return `content starts at ${describeStart(page)}, share ${describeShare(page)}`;
}

/** Writes into an audit how it differs from the one before. */
export function noteChanges(audit: Audit, comparison: Comparison): void {
  audit.sinceLast = describeComparison(comparison);
  audit.changedSinceLast = changedPages(comparison)
    .slice(0, MOST_NOTED)
    .map((page) => ({ path: page.path, status: page.status, details: [describeFigures(page), ...detailsOf(page)] }));
}
