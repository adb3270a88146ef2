import type { Agent } from './agent';
import { turndown } from './libraries';

export const claudeCode: Agent = {
  name: 'claude-code',
  label: 'Claude Code',
  isApproximate: true,
  window: { unit: 'characters', size: 100_000 },
  access: { fetchers: [], accept: 'text/markdown, text/html, */*' },
  omits: ['find'],
  writesMarkdown: true,
  convert: (html) => turndown(html, { rules: { 'script style': () => '' } }),
};
