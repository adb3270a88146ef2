import { HIDING_STYLE } from '../../../core/rules/shared/hidden-words';
import type { FileStep, Recipe } from './recipe';

// The style is inline, since an older theme loads no stylesheet of the site's.
const withWords = (name: string): FileStep => ({
  paths: [`layouts/${name}`, `layouts/_default/${name}`],
  replacements: [
    {
      find: 'href="{{ .Permalink }}"></a>',
      put: `href="{{ .Permalink }}"><span class="entry-link-words" style="${HIDING_STYLE}">{{ .Title | plainify }}</span></a>`,
    },
  ],
});

export const papermodCards: Recipe = {
  id: 'papermod-cards',
  theme: 'PaperMod',
  generator: 'Hugo',
  triedWith: ['8+ of December 2026'],
  ifThemeIsElsewhere: 'If PaperMod is a Hugo module, run “hugo mod vendor” first.',
  signs: ['entry-link'],
  rules: ['link-unseen'],
  title: 'Put each post’s title in its card’s link',
  effect: { namedLinks: 'a.entry-link' },
  cost: 'With the theme’s own CSS, the pages look the same. The agent reads each title twice, in the snippet of a list too. A template that is copied from the theme no longer follows its updates.',
  mark: 'entry-link-words',
  files: [withWords('list.html'), withWords('archives.html')],
};
