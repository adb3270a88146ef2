import { groupBy } from '../core/lists';
import { count, formatNumber, listWords, percent } from '../core/text';
import { placeOf } from '../site/audit/changes';
import { isAboutNavigation, lacksLayout } from '../site/audit/identity';
import type { Audit, AuditedPage, BotAccess, Change } from '../site/audit/types';
import { SEVERITIES } from '../site/settings/schema';
import { oneLine } from './terminal';

const SHOWN = 5;
const MOST_ROWS = 20;
/** More pages than this that fail for one reason, such as a broken configuration, get one line. */
const MOST_FAILURES_LISTED = 10;
const NOUNS = { error: 'error', warning: 'warning', information: 'note', hint: 'hint' };

const some = (paths: string[]): string =>
  paths.slice(0, SHOWN).join(', ') + (paths.length > SHOWN ? `, and ${paths.length - SHOWN} more` : '');

function howToMend({ rule, recipe, override, isUntraced }: Change): string {
  if (isUntraced)
    return '. That is build output, and no template in the project was found for it: look in the theme, or in what the page includes';
  if (recipe) return `. There is a recipe for ${recipe.theme}: run “first-read recipe --id ${recipe.id}”`;
  if (!override) return '';
  const orIncluder = isAboutNavigation(rule) ? ', or of the template that includes it' : '';
  return `. That is the theme’s file: edit a copy of it at ${override}${orIncluder}`;
}

function describeChange(change: Change): string {
  const { advice, pages, rule, isShared, example, twins } = change;
  const worst = pages > 1 ? 'worst at' : 'at';
  // One recipe may mend several templates.
  const where = isShared && !change.recipe ? 'all from' : worst;
  const places = (twins ?? [example]).map(({ path, line }) => `${path}:${line}`).join(' or ');
  return `${advice} (${rule}): ${count(pages, 'page')}, ${where} ${places}${howToMend(change)}`;
}

function blockedBots(bots: BotAccess[]): string[] {
  const shut = bots.filter(({ blocked }) => blocked);
  const [first] = shut;
  if (shut.length > 1 && bots.every(({ blocked }) => blocked === first.blocked))
    return [`robots.txt blocks ${listWords(shut.map(({ name }) => name))} from ${count(first.blocked, 'page')}.`];
  return shut.map(
    ({ name, blocked, purpose }) => `robots.txt blocks ${name} from ${count(blocked, 'page')}. ${purpose}.`,
  );
}

function siteNotes({ notes = [], pages, changes, bots, orphans, sharedTitles, sharedSnippets }: Audit): string[] {
  const unbuilt = pages.filter(lacksLayout);
  const top = pages.length > 1 ? changes.filter(({ severity }) => severity !== 'hint').slice(0, SHOWN) : [];
  return [
    ...(top.length
      ? ['Changes that would gain most:', ...top.map((change, i) => `  ${i + 1}. ${describeChange(change)}`)]
      : []),
    ...blockedBots(bots),
    ...notes,
    ...(orphans?.length ? [`No plain link reaches: ${some(orphans)}`] : []),
    ...sharedTitles.slice(0, SHOWN).map(({ text, pages }) => `The title “${text}” is shared by: ${some(pages)}`),
    ...sharedSnippets.slice(0, SHOWN).map(({ pages }) => `One snippet is shared by: ${some(pages)}`),
    ...(unbuilt.length
      ? [
          `Layout not included for ${count(unbuilt.length, 'page')}, so the navigation checks were not run there. They have no built page: build the site first.`,
        ]
      : []),
  ];
}

/** The pages with the least content in their first read. */
function pagesTable({ pages }: Audit): string[] {
  const read = pages
    .filter(({ incomplete }) => !incomplete)
    .sort((a, b) => a.firstRead.contentShare - b.firstRead.contentShare);
  if (read.length < 2) return [];
  const rows = read
    .slice(0, MOST_ROWS)
    .map(({ path, layout, contentLine, firstRead, isContentUnsure }) => [
      contentLine === undefined ? 'none' : `L${contentLine}`,
      (isContentUnsure ? '~' : '') + percent(firstRead.contentShare),
      layout ? `${path}  (${layout})` : path,
    ]);
  const lines = [['Starts', 'Share', 'Page  (built page)'], ...rows].map(
    ([start, share, page]) => `${start.padStart(6)}  ${share.padStart(5)}  ${page}`,
  );
  return read.length > rows.length
    ? [...lines, `and ${count(read.length - rows.length, 'page')} with more content`]
    : lines;
}

function failures(pages: AuditedPage[]): string[] {
  const failed = pages.filter(({ incomplete }) => incomplete);
  return groupBy(failed, ({ incomplete }) => incomplete).flatMap((same) => {
    const paths = same.map(({ path }) => path);
    const named = paths.length > MOST_FAILURES_LISTED ? [some(paths)] : paths;
    return named.map((name) => `${name}: not analysed: ${same[0].incomplete}`);
  });
}

export function auditText(audit: Audit): string {
  const { pages, counts } = audit;
  const byPath = pages.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const findings = byPath.flatMap((page) => [
    ...(page.fixed ? [`${page.path}: safe fixes applied`] : []),
    ...page.findings
      .filter(({ isNew }) => isNew !== false)
      .map((finding) => {
        const { path, line, column } = placeOf(page, finding);
        return `${path}:${line}:${column}: ${finding.severity}: ${finding.message} [${finding.rule}]`;
      }),
  ]);
  const totals = SEVERITIES.filter((severity) => counts[severity]).map((severity) =>
    count(counts[severity], NOUNS[severity]),
  );
  const marks = pages.flatMap((page) => page.findings.flatMap(({ isNew }) => isNew ?? []));
  if (marks.length) totals.push(`of which ${formatNumber(marks.filter(Boolean).length)} not in the baseline`);
  if (counts.notAnalysed) totals.push(`${counts.notAnalysed} not analysed`);
  const sections = [
    [...failures(byPath), ...findings],
    pagesTable(audit),
    siteNotes(audit),
    [`${count(counts.pages, 'page')}: ${totals.join(', ') || 'no findings'}.`],
  ];
  return sections
    .filter((lines) => lines.length)
    .map((lines) => lines.map(oneLine).join('\n'))
    .join('\n\n');
}
