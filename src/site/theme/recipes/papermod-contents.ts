import type { Recipe } from './recipe';

const STYLE = `/* The table of contents follows the post in the source, and is drawn above it. */
.content-first:has(> .toc) {
    display: flex;
    flex-direction: column-reverse;
}

.content-first > .toc,
.content-first > details.toc {
    margin-bottom: 0;
}

.content-first:has(> .toc) + * {
    margin-top: 0;
}
`;

const CONTENTS = `{{- if (.Param "ShowToc") }}
  {{- partial "toc.html" . }}
  {{- end }}`;

export const papermodContents: Recipe = {
  id: 'papermod-contents',
  theme: 'PaperMod',
  generator: 'Hugo',
  triedWith: ['8+ of December 2026'],
  ifThemeIsElsewhere: 'If PaperMod is a Hugo module, run “hugo mod vendor” first.',
  signs: ['class="toc"', 'class=toc'],
  themeSign: 'post-single',
  rules: ['snippet-clutter', 'heavy-navigation', 'content-after-cutoff'],
  title: 'Put the table of contents after the post',
  effect: { moves: [{ block: '.post-single > .toc', after: '.post-content' }] },
  cost: 'With the theme’s own CSS, the pages look the same. The Tab key reaches the post before its table of contents. A template that is copied from the theme no longer follows its updates.',
  mark: 'content-first',
  files: [
    {
      paths: ['layouts/single.html', 'layouts/_default/single.html'],
      replacements: [
        { find: CONTENTS, put: '<div class="content-first"><div>' },
        { find: '{{- else }}{{ .Content }}{{ end }} </div> {{- end }}', put: `$&\n  </div>\n  ${CONTENTS}\n  </div>` },
      ],
    },
    { paths: ['assets/css/extended/content-first.css'], text: STYLE },
  ],
};
