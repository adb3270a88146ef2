import fc from 'fast-check';
import { expect, test } from 'vitest';
import { examine } from '../../src/core/analyze';
import { cacheForEdits } from '../../src/core/cache';
import { MappedText } from '../../src/core/document/mapped-text';
import { parseHtml } from '../../src/core/document/parse';
import { rewordedTree } from '../../src/core/document/reworded';
import { DIALECTS } from '../../src/core/source/markdown/dialects';
import { Sections } from '../../src/core/source/markdown/sections';
import { parseSyntax } from '../../src/core/source/markdown/syntax';
import { changesBetween } from '../../src/service/line-changes';
import { NO_LINES, withChanges } from '../../src/webview/preview/held-lines';
import { changeBetween, changed } from '../../src/worker/held-job';
import { TASKS } from '../../src/worker/tasks';
import { paragraph, postBody } from '../support/posts.mjs';

const check = (property, runs) =>
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: runs * Number(process.env.RUNS ?? 1) });

const BLOCKS = [
  ...Array.from({ length: 6 }, (_, i) => paragraph(i).repeat(2)),
  ...[
    '# Rye',
    '## Spelt',
    'Oats\n===',
    '```',
    '~~~js',
    '<!--',
    '-->',
    '<pre>',
    '</pre>',
    '<div>',
    '</div>',
    ':::tip',
    ':::',
    '$$',
    '***',
  ],
  ...[
    '- a\n\n  b',
    '1. a',
    '    code',
    '> a\nb',
    '| a |\n| - |\n| b |',
    '- [x] done',
    'www.example.com',
    '{1 +',
    '2}',
    "import A from 'a'",
  ],
  ...[
    'See [the list] and [a][The  List], ![b][pic] and a note[^n].',
    '[the list]: /list',
    '- [pic]: /a.png',
    '[^n]: A note\n\n    More',
    'a\n[pic]: /no',
  ],
];

/** Lines and columns are not used, and differ. */
const withOffsets = (tree) =>
  JSON.parse(
    JSON.stringify(tree.children, (key, value) => (/^(line|column|estree|_.*)$/.test(key) ? undefined : value)),
  );

test('Markdown that is parsed in sections gives the tree of the whole', () => {
  const sections = new Sections();
  const text = fc
    .tuple(fc.array(fc.constantFrom(...BLOCKS), { minLength: 10, maxLength: 40 }), fc.constantFrom('\n', '\r\n'))
    .map(([blocks, end]) => blocks.join('\n\n').replaceAll('\n', end));
  check(
    fc.property(text, fc.constantFrom('markdown', 'markdown', 'mdx', 'outline of mdx'), (markdown, as) => {
      const parse = (...more) => {
        try {
          return withOffsets(parseSyntax(markdown, DIALECTS.docusaurus, as, ...more));
        } catch (error) {
          return error.message;
        }
      };
      sections.turn();
      expect(parse(sections)).toEqual(parse());
    }),
    80,
  );
});

test('an edit is parsed with its own section alone', () => {
  const sections = new Sections();
  const parsed = [];
  const parser = {
    key: '',
    parse: (text) => (parsed.push(text.length), parseSyntax(text, DIALECTS.commonmark, 'markdown')),
  };
  const text = postBody(100);
  sections.parse(text, parser);
  sections.turn();
  parsed.length = 0;
  sections.parse(text.replace(paragraph(50), `${paragraph(50)} More.`), parser);
  expect(parsed).toHaveLength(1);
  expect(parsed[0]).toBeLessThan(text.length / 5);
});

const edits = fc.array(fc.tuple(fc.nat(9000), fc.nat(60), fc.constantFrom('', 'x', '\n\n', '😀', '\r\n', '[a](/b)')), {
  minLength: 1,
  maxLength: 4,
});
const versionsBy = (list) =>
  list.reduce(
    (all, [at, length, text]) => [...all, all.at(-1).slice(0, at) + text + all.at(-1).slice(at + length)],
    [postBody(14)],
  );

test('a worker that is sent edits has the editor’s text and layout', () =>
  check(
    fc.property(edits, (list) => {
      let held;
      for (const text of versionsBy(list)) {
        const job = { text, options: { language: 'markdown', layout: { path: 'a', html: 'b' } } };
        const change = structuredClone(changeBetween(held, job));
        if (held) expect([change.edit.text.length < 10, change.options.layout]).toEqual([true, undefined]);
        held = changed(held, change);
        expect(held).toEqual(job);
      }
    }),
    50,
  ));

test('a preview that is sent changes has the analysis’s lines', () =>
  check(
    fc.property(edits, (list) => {
      let [sent, held] = [undefined, NO_LINES];
      for (const text of versionsBy(list)) {
        const { lines } = TASKS.view({ text, options: { language: 'markdown' } });
        held = withChanges(held, changesBetween(sent, lines));
        expect(held).toEqual({ ...lines, sourceStarts: undefined, sourceEnds: undefined });
        sent = lines;
      }
    }),
    8,
  ));

const MARKUP = [
  ...'p b i li ul table tr td caption colgroup pre textarea title head body html noscript template select option svg h1 form'
    .split(' ')
    .flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
  ...['<!doctype html>', '<!-- a -->', '<a href="a b">', '</a>', '<br>', '<script>a &lt; b</script>'],
];
const TEXTS = ['rye bread', ' ', '\n', '\r\n', ' oats ', '&amp;', '&#10;', '&no', 't;', '<', '>', '\0', '😀', '\r'];

/** All of a tree that is read. The positions in its hast are not. */
const outlineOf = ({ nodes, hast, byTag }) => ({
  nodes: nodes.map(({ parent, children, hast: own, ...rest }) => ({
    ...rest,
    parent: parent?.index,
    children: children?.map(({ index }) => index),
    isImplied: own && !own.position,
  })),
  hast: JSON.stringify(hast, (key, value) => (key === 'position' ? undefined : value)),
  tags: [...byTag].map(([tag, elements]) => [tag, elements.map(({ index }) => index)]),
});

test('a tree whose text is changed in place is the one that a parser gives', () => {
  const text = fc.constantFrom(...TEXTS);
  const page = fc.array(fc.oneof(fc.constantFrom(...MARKUP), text, fc.constant('spelt loaf')), {
    minLength: 8,
    maxLength: 30,
  });
  const mapped = (html) => MappedText.of({ text: html });
  let reused = 0;
  check(
    fc.property(page, fc.nat(), fc.nat(4), text, (parts, place, length, typed) => {
      const before = parts.join('');
      const at = place % before.length;
      const after = mapped(before.slice(0, at) + typed + before.slice(at + length));
      const tree = rewordedTree(parseHtml(mapped(before)), after);
      if (!tree) return;
      reused++;
      expect(outlineOf(tree)).toEqual(outlineOf(parseHtml(after)));
    }),
    3000,
  );
  expect(reused).toBeGreaterThan(100);
});

test('a glance keeps the model’s answer after a key in a text, and settles on the exact one', () => {
  const prose = Array.from({ length: 14 }, (_, i) => `<p>${paragraph(i)}</p>`).join('');
  const pageWith = (end) => `<title>Rye</title><h1>Rye</h1>${prose}<div><p>A ${end}</p></div>`;
  const cache = cacheForEdits();
  const glance = (end) => examine(pageWith(end), { language: 'html' }, { cache, isGlance: true });
  const chancesOf = ({ page }) => page.document.content.chances;
  const [first, second] = [glance('privacy policy'), glance(paragraph(20))];
  const exact = examine(pageWith(paragraph(20)), { language: 'html' });
  expect(chancesOf(second)).toBe(chancesOf(first));
  expect(chancesOf(exact)).not.toEqual(chancesOf(first));
  expect(chancesOf(second.settle())).toEqual(chancesOf(exact));
  expect(glance('<b>tag</b>').settle).toBeUndefined();
});
