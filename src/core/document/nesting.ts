import { defaultTreeAdapter, parse } from 'parse5';
import { LIMITS, Unreadable } from '../limits';
import { VOID_TAGS, words } from './tree';

const SELF_ENDING = words('p li dd dt option tr td th');

export const tooDeep = (): Unreadable =>
  new Unreadable(
    `The page is nested more than ${LIMITS.nesting} levels deep, which is the limit. Look for tags that are never closed.`,
  );

/** A quick overestimate: whether so many tags are open at once that the page may pass the limit. */
function mayBeTooDeep(html: string): boolean {
  const open = new Map<string, number>();
  let depth = 0;
  for (const start of html.match(/<\/?[a-zA-Z][\w:-]*/g) ?? []) {
    const slash = start[1] === '/';
    const tag = start.slice(slash ? 2 : 1).toLowerCase();
    if (VOID_TAGS.has(tag) || SELF_ENDING.has(tag)) continue;
    const before = open.get(tag) ?? 0;
    if (slash && !before) continue;
    const step = slash ? -1 : 1;
    open.set(tag, before + step);
    depth += step;
    if (depth > LIMITS.nesting) return true;
  }
  return false;
}

/** Refuses deep nesting before the real parse, which takes quadratic time on it and cannot be stopped. */
export function refuseDeepNesting(html: string): void {
  if (!mayBeTooDeep(html)) return;
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(): void {
      if (++depth > LIMITS.nesting) throw tooDeep();
    },
    onItemPop(): void {
      depth--;
    },
  };
  parse(html, { treeAdapter, scriptingEnabled: false });
}
