import type { Finding, Fix } from '../types';
import type { Diagnosis, QuickFix } from './quick-fix';

function publicFix(fix: QuickFix): Fix | undefined {
  if (fix.kind === 'link-title') return undefined;
  const plain: Fix = { title: fix.title, safe: false, edits: [] };
  switch (fix.kind) {
    case 'edit': {
      const edit = { ...plain, safe: fix.isSafe, edits: fix.edits };
      return fix.cursor === undefined ? edit : { ...edit, select: { start: fix.cursor, end: fix.cursor } };
    }
    case 'select':
      return { ...plain, select: fix.range };
    case 'move':
      return { ...plain, edits: fix.edits, moves: fix.caution };
    case 'robots':
      return { ...plain, robotsEdits: fix.edits };
    case 'drop-query':
      return { ...plain, dropsQuery: fix.query };
  }
}

/** A finding in the form that the library and the command line give. */
export function publicFinding({ fixes, ...diagnosis }: Diagnosis): Finding {
  const finding: Finding = { ...diagnosis, fixes: fixes.flatMap((fix) => publicFix(fix) ?? []) };
  const link = fixes.find((fix) => fix.kind === 'link-title');
  return link ? { ...finding, link: { href: link.href, label: link.label } } : finding;
}
