import type { Examined } from '../analyze';
import type { Cache } from '../cache';
import type { Stylesheet } from '../document/styles';
import { LIMITS } from '../limits';
import { groupBy } from '../lists';
import type { ReadPage } from '../page';
import type { Range } from '../types';
import { gainOf } from './gain';
import { isTriedAlone } from './intent';
import { Look } from './look';
import { movedElements } from './moved-elements';
import { type Diagnosis, type QuickFix, refused, refusedMove } from './quick-fix';
import { robotsFault } from './robots';
import { type Attempt, Trial } from './trial';

/** What a caller knows of the files around a page. */
export interface Surroundings {
  stylesheets?: Stylesheet[];
  /** The addresses of the site's pages. */
  addresses?: string[];
  /** The titles of the pages that vague links lead to, by address. */
  linkTitles?: Record<string, string>;
}

export interface Candidate {
  fix: QuickFix;
  diagnosis?: Diagnosis;
}

/** Markdown takes about so many times as long to read as HTML of its size. */
const COST_OF_MARKDOWN = 20;

const isAttempt = (candidate: Candidate): candidate is Attempt => /^(edit|move)$/.test(candidate.fix.kind);

const standsAlone = ({ fix }: Attempt): boolean => fix.kind === 'move' || isTriedAlone(fix.intent);

const touches = (a: Range, b: Range): boolean => a.start <= b.end && b.start <= a.end;

/** Fixes of one kind, for different findings, that edit different places: one trial can serve for them all. */
function batchFrom([first, ...others]: Attempt[]): Attempt[] {
  const kindOf = ({ fix }: Attempt): string => (fix.kind === 'edit' ? Object.keys(fix.intent).join() : fix.kind);
  const spanOf = ({ fix: { edits } }: Attempt): Range => ({
    start: edits.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: edits.reduce((most, { end }) => Math.max(most, end), 0),
  });
  const batch = [first];
  const spans = [spanOf(first)];
  for (const other of standsAlone(first) ? [] : others) {
    if (kindOf(other) !== kindOf(first) || batch.some(({ diagnosis }) => diagnosis === other.diagnosis)) continue;
    const span = spanOf(other);
    if (spans.some((taken) => touches(taken, span))) continue;
    batch.push(other);
    spans.push(span);
  }
  return batch;
}

/** The one check that every fix passes before it is offered. */
class Checker {
  private readonly verdicts = new Map<Candidate, QuickFix>();
  private readonly cache: Cache = {};
  private readonly look: Look;
  private trialsLeft: number;

  constructor(
    private readonly examined: Examined & { page: ReadPage },
    private readonly around: Surroundings,
  ) {
    const { source, document } = examined.page;
    const cost = document.html.text.length + (source.draft ? source.file.text.length * COST_OF_MARKDOWN : 0);
    this.trialsLeft = Math.max(1, Math.min(LIMITS.fixTrials, LIMITS.fixTrialCharacters / cost));
    this.look = new Look(document, around.stylesheets ?? []);
  }

  /** For each set of ways to do one thing, the first that passes, or else the first one's refusal. */
  choose(choices: Candidate[][]): QuickFix[] {
    const standing = (ways: Candidate[]): Candidate | undefined =>
      ways.find((way) => this.verdicts.get(way)?.kind !== 'refused');
    const untried = (): Candidate[] =>
      choices.flatMap((ways) => standing(ways) ?? []).filter((way) => !this.verdicts.has(way));
    for (let pending = untried(); pending.length; pending = untried()) {
      for (const other of pending) if (!isAttempt(other)) this.verdicts.set(other, this.checkOther(other.fix));
      const attempts = pending.filter(isAttempt);
      if (attempts.length) this.attempt(batchFrom(attempts));
    }
    return choices.flatMap((ways) => this.verdicts.get(standing(ways) ?? ways[0]) ?? []);
  }

  private checkOther(fix: QuickFix): QuickFix {
    if (fix.kind !== 'robots') return fix;
    const fault = robotsFault(this.examined.page.options.robotsTxt ?? '', fix, this.around.addresses ?? []);
    return fault ? refused(fix, fault) : fix;
  }

  private attempt(batch: Attempt[]): void {
    const trial = this.trialsLeft-- > 0 ? new Trial(this.examined, batch, this.cache) : undefined;
    const fault = trial ? trial.fault() : 'The page is too large to try every fix on.';
    if (trial && fault && batch.length > 1) {
      const half = batch.length >> 1;
      this.attempt(batch.slice(0, half));
      return this.attempt(batch.slice(half));
    }
    for (const attempt of batch)
      this.verdicts.set(attempt, trial && !fault ? this.completed(attempt, trial) : refused(attempt.fix, fault ?? ''));
  }

  private completed({ fix }: Attempt, { after }: Trial): QuickFix {
    if (fix.kind === 'edit') {
      const { spaces } = fix.intent;
      if (!spaces || !this.look.showsWhitespaceIn(spaces)) return fix;
      return { ...fix, title: `${fix.title} (the CSS will show it)`, isSafe: false };
    }
    const moved = movedElements(this.examined.page, fix.edits);
    const order = after.page && this.look.orderCaution(after.page.document);
    const place = moved && this.look.placeOf(moved);
    const move = {
      ...fix,
      caution: [order, place?.caution ?? fix.caution].filter(Boolean).join(' '),
      ordered: place?.ordered?.map(({ origin }) => origin.start),
      keepsLook: !order && place?.isKept === true,
      gain: gainOf(this.examined.analysis, after.analysis),
    };
    const loss = moved && this.look.loss(moved);
    return loss ? refusedMove(move, loss) : move;
  }
}

/** The fixes that do what they say and nothing else, in their order. The others come back refused, with the reason. */
export function checkFixes<Given extends Candidate>(
  examined: Examined,
  candidates: Given[],
  around: Surroundings = {},
): Given[] {
  const { page } = examined;
  if (!page) return [];
  const choices = groupBy(candidates, ({ diagnosis }) => diagnosis).flatMap((own) =>
    groupBy(own, ({ fix }) => fix.title),
  );
  const fixes = new Checker({ ...examined, page }, around).choose(choices);
  return choices.map(([first], i) => ({ ...first, fix: fixes[i] }));
}

export const candidatesOf = (diagnosis: Diagnosis, fixes = diagnosis.fixes()): Required<Candidate>[] =>
  fixes.map((fix) => ({ diagnosis, fix }));
