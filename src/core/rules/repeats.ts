import type { Offer } from '../fixes/quick-fix';
import { groupBy, uniqueBy } from '../lists';
import type { Origin } from '../origin';
import { formatNumber } from '../text';
import type { Report, Rule } from './rule';

/** One report for all the repeats of a fault. */
export interface Grouped extends Report {
  /** The other places. What a loop or a shortcode repeats has only one. */
  repeats?: Origin[];
}

/** The fixes of the first report, each with the edits of its namesakes in the others. */
function together([first, ...others]: Report[]): Offer[] {
  const rest = others.flatMap((report) => report.fixes?.() ?? []);
  return (first.fixes?.() ?? []).map((offer) => {
    if (!offer || offer.kind !== 'edit' || offer.cursor !== undefined) return offer;
    const all = [
      offer,
      ...rest.flatMap((other) => (other && other.kind === 'edit' && other.title === offer.title ? other : [])),
    ];
    if (all.length === 1) return offer;
    const added = all.flatMap(({ intent }) => intent.adds ?? []);
    const adds = { tags: added.flatMap(({ tags }) => tags), words: added.map(({ words }) => words).join(' ') };
    return {
      ...offer,
      title: `${offer.title}, in all ${formatNumber(all.length)} places`,
      edits: all.flatMap(({ edits }) => edits),
      intent: added.length ? { ...offer.intent, adds } : offer.intent,
    };
  });
}

export function groupRepeats({ mendsRepeats }: Rule, reports: Report[]): Grouped[] {
  return groupBy(reports, (report) => report.repeatKey ?? report).map((group) => {
    const [first] = group;
    if (group.length === 1) return first;
    return {
      ...first,
      message: `${first.message} The same goes for ${formatNumber(group.length - 1)} more like it.`,
      fixes: mendsRepeats ? () => together(group) : first.fixes,
      repeats: uniqueBy(
        group.map(({ at }) => at),
        ({ start }) => start,
      ).slice(1),
    };
  });
}
