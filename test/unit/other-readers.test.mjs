import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { examine } from '../../src/core/analyze';
import { importQueries } from '../../src/core/index';
import { parseRecording } from '../../src/core/readers/recording';
import { TASKS } from '../../src/worker/tasks';
import { cli, fixture, inContent, menu, PROSE, read, wholePage } from '../support/pages.mjs';
import { folderWith, ROOT } from '../support/programs.mjs';

const AGENTS = ['claude-code', 'gemini-cli', 'mcp-fetch'];
const job = (text, options) => ({ text, options: { language: 'html', ...options } });
const paragraphs = (count) =>
  Array.from(
    { length: count },
    (_, i) => `<p>Batch ${i} rests in the cool room overnight, is shaped at dawn, and costs $${i}.</p>`,
  ).join('\n');

describe('chatgpt-search', () => {
  test.each(fixture('search.json').map((item) => [item.name, item]))(
    '%s',
    (_, { text, options, lines, reads, omits }) => {
      const got = read(text, options).lines;
      if (lines) expect(got).toEqual(lines);
      expect([
        reads.filter((part) => !got.join('').includes(part)),
        omits.filter((part) => got.join('').includes(part)),
      ]).toEqual([[], []]);
    },
  );

  test('chunks lose blank lines, and no words', () => {
    const block = fc.tuple(
      fc.constantFrom('p', 'h2', 'li', 'pre'),
      fc.array(fc.constantFrom('rye', 'rests.', 'a', 'day?'), { minLength: 1, maxLength: 200 }),
    );
    fc.assert(
      fc.property(fc.array(block, { maxLength: 8 }), (blocks) => {
        const html = blocks.map(([tag, words]) => `<${tag}>${words.join(' ')}</${tag}>`).join('');
        expect(
          read(html, { reader: 'chatgpt-search' })
            .lines.join(' ')
            .match(/[a-z]+[.?]?/g) ?? [],
        ).toEqual(blocks.flatMap(([, words]) => words));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('sure and unsure pruning are told apart', () => {
    const { pruned } = TASKS.view(
      job(inContent('<p class="hidden md:block">Wide</p><p class="banner">Sale</p>'), { reader: 'chatgpt-search' }),
    );
    expect(pruned.map(({ text, isUnsure }) => [text, isUnsure])).toEqual([
      ['Wide', false],
      ['Sale', true],
    ]);
  });
});

describe('other agents', () => {
  const page = inContent(
    `<h2>Prices</h2><p>See <a href="/a (b)">the <b>list</b></a> and <img src="c.png" alt="a crumb">.</p>${paragraphs(150)}`,
  );

  test.each([
    ['claude-code', 'See [the **list**](</a \\(b\\)>) and ![a crumb](c.png).'],
    ['gemini-cli', 'See the list and .'],
    ['mcp-fetch', '## Prices'],
  ])('%s gives its library’s text', (reader, line) => expect(read(page, { reader }).lines).toContain(line));

  test.each(AGENTS)('%s leads its text back to the source, and finds in it', (reader) => {
    const { reading, map } = examine(page, { language: 'html', reader }).page;
    const words = 'shaped at dawn, and costs $77.';
    const start = reading.text.indexOf(words);
    const origin = map.originOf({ start, end: start + words.length });
    expect([origin.start, origin.end]).toEqual([page.indexOf(words), page.indexOf(words) + words.length]);
    expect(TASKS.find(job(page, { reader }), 'BATCH 77').hits.map(({ line }) => line)).toEqual([reading.lineAt(start)]);
    expect(reading.spans.filter(({ kind }) => kind === 'link')).toHaveLength(reader === 'gemini-cli' ? 0 : 1);
  });

  test('mcp-fetch reads 5,000 characters at a time, and says how to go on', () => {
    const { reads } = TASKS.view(job(page, { reader: 'mcp-fetch' }));
    expect(reads.slice(0, 2).map(({ characters }) => Math.round(characters / 10))).toEqual([500, 500]);
    expect(TASKS.window(job(page, { reader: 'mcp-fetch' }), reads[1].firstLine).text).toMatch(
      /start_index of 10000 .*<\/error>$/,
    );
  });

  test('a finding that would not help a reader is not raised for it', () => {
    const rules = (reader) =>
      read(wholePage(`${menu(80)}<main><h1>Rye</h1>${PROSE}<img src="a.png"></main>`), { reader }).findings.map(
        ({ rule }) => rule,
      );
    expect([undefined, 'claude-code', 'gemini-cli'].map(rules)).toEqual([
      ['heavy-navigation', 'image-alt-missing'],
      ['image-alt-missing'],
      [],
    ]);
  });

  test('mcp-fetch writes code, lists and tables as the real server does', () => {
    const blocks = `<pre><span></span><code>a_b = 1\n  c = 2\n</code></pre><ul><li>rye [1]<ul><li>dark</li></ul></li></ul><ol start="3"><li>oats</li></ol>
<table><thead><tr><th>Loaf</th><th>Price</th></tr></thead><tbody><tr><td>Rye</td><td><p>9</p></td></tr></tbody></table>`;
    const { lines } = read(inContent(paragraphs(5) + blocks), { reader: 'mcp-fetch' });
    expect(lines.slice(lines.indexOf('```'))).toEqual([
      ...['```', 'a_b = 1', '  c = 2', '```', '', '* rye [1]', '  + dark', '', '3. oats', ''],
      ...['| Loaf | Price |', '| --- | --- |', '| Rye | 9 |'],
    ]);
  });

  test('a hidden panel is listed as dropped, although the shown one has most of its words', () => {
    const panel = (python) => `<pre>mkdir kettle\ncd kettle\n${python} -m venv .venv</pre>`;
    const html = inContent(
      `${paragraphs(5)}<div>${panel('python3')}</div><div hidden="true">${panel('py -3')}</div>${paragraphs(5)}`,
    );
    const { dropped } = TASKS.whoGetsWhat(job(html)).find(({ reader }) => reader === 'mcp-fetch');
    expect(dropped).toContain('mkdir kettle cd kettle py -3 -m venv .venv');
    expect(dropped.join()).not.toContain('python3');
  });

  test('a word that tags split is not taken for dropped, and a tab that is dropped is named for its query', () => {
    const html = inContent(
      `<p>H<sub>2</sub>O</p>${paragraphs(5)}<div hidden><p>On Windows, run py -m venv instead.</p></div>${paragraphs(5)}`,
    );
    const dropped = Object.fromEntries(
      TASKS.whoGetsWhat(job(html)).map(({ reader, dropped: texts }) => [reader, texts.join()]),
    );
    expect([dropped['claude-code'], dropped['gemini-cli'], dropped['mcp-fetch']]).toEqual([
      '',
      '',
      expect.stringContaining('On Windows'),
    ]);
    expect(read(html, { reader: 'mcp-fetch', queries: ['venv'] }).findings.at(0).message).toMatch(
      /but MCP fetch drops the part/,
    );
  });

  test('only a reader that obeys robots.txt is refused by it', () =>
    expect(
      AGENTS.map((reader) => Boolean(read(page, { reader, robotsTxt: 'User-agent: *\nDisallow: /' }).refusal)),
    ).toEqual([false, false, true]));

  test('the libraries are loaded only for a reader that needs them', () => {
    const loads = (reader) =>
      execFileSync(
        process.execPath,
        [
          '-p',
          `require('./dist').analyze('<p>a', { language: 'html', reader: '${reader}' }); Object.keys(require.cache).some((path) => path.endsWith('libraries.js'))`,
        ],
        { cwd: ROOT, encoding: 'utf8' },
      ).includes('true');
    expect(['chatgpt-search', 'gemini-cli'].map(loads)).toEqual([false, true]);
  });

  test('“Who gets what” shows what mcp-fetch drops, and each query’s verdict', async () => {
    const html = inContent(
      `${paragraphs(20)}<p class="extra-sidebar">A pumpernickel loaf steams for sixteen hours in its tin.</p>${paragraphs(5)}`,
    );
    const { stdout } = await cli(folderWith({ 'a.html': html }), 'read', 'a.html', '--who', '--query', 'pumpernickel');
    expect(stdout).toMatch(/\n“pumpernickel”( +found, read 1){4} +missing\nMCP fetch drops .*“A pumpernickel loaf/);
  });
});

describe('a recorded snippet', () => {
  const page = inContent('<p>Our oven holds forty loaves, and is lit at four.</p>');
  const recorded = (recordedSnippet) => read(page, { recordedSnippet }).recordedSnippet;

  test('is found, wherever it starts', () => {
    const { lines, snippet } = read(page);
    const line = lines.findIndex((text) => text.includes('Our oven'));
    expect(recorded('Our oven holds forty loaves, and is...')).toMatchObject({
      status: 'unchanged',
      lines: { first: line, last: line },
    });
    expect(recorded(snippet.text).status).toBe('unchanged');
  });

  test.each([
    ['Our oven holds thirty loaves, and is lit at four.', 'changed'],
    ['We sell kettles, and teapots of every size and colour...', 'gone'],
  ])('%s is %s', (text, status) => expect(recorded(text).status).toBe(status));

  test.each(['Rye rests. Image: A loaf Then it is cut.', 'Rye rests. Then it is cut.'])(
    'may have an image’s alt text, or not: %s',
    (recordedSnippet) => {
      const illustrated = inContent('<p>Rye rests. <img src="a.png" alt="A loaf"> Then it is cut.</p>');
      expect(read(illustrated, { recordedSnippet }).recordedSnippet.status).toBe('unchanged');
    },
  );

  test('is kept whole where the conversation also has it cut short', () => {
    const whole = 'Our oven holds forty loaves.';
    for (const texts of [
      [whole, 'Our oven ho...'],
      ['Our oven ho...', whole],
    ]) {
      const entries = texts.map((snippet) => ({ url: 'https://bakery.example/a', snippet }));
      const text = JSON.stringify({ search_result_groups: [{ entries }] });
      expect(importQueries(text, 'https://bakery.example/').snippets[0].snippet).toBe(whole);
    }
  });

  test('that is the description is no change', () =>
    expect(recorded('Why rye rests for a day.')).toMatchObject({ status: 'unchanged', from: 'description' }));

  test('may be a search engine’s words, unless it has the form of one that was cut', () => {
    const cut = `${'We sell kettles too. '.repeat(9)}We sell...`;
    expect([cut, 'A bakery tells of its oven.'].map((text) => recorded(text).from)).toEqual([undefined, 'unknown']);
  });

  test('is kept for the author’s own pages alone', () => {
    const entries = ['https://www.bakery.example/a?utm_source=x', 'https://other.example/'].map((url) => ({
      url,
      title: 'T',
      snippet: 'S',
      secret: 'x',
    }));
    const text = JSON.stringify({ metadata: { search_result_groups: [{ entries }] } });
    expect(importQueries(text, 'https://bakery.example/').snippets).toEqual([
      { url: 'https://www.bakery.example/a', title: 'T', snippet: 'S' },
    ]);
    expect(importQueries(text).snippets).toBeUndefined();
  });
});

describe('a recording of lines', () => {
  const page = inContent(paragraphs(12));
  const recordingBy = (reader, line = 0) => TASKS.window(job(page, { reader }), line).text;
  const compare = (text, pasted) => TASKS.againstRecording(job(text), parseRecording(pasted));

  test.each([
    ['as it is', (text) => text],
    ['on one line', (text) => text.replaceAll('\n', ' ')],
    ['in JSON', (text) => JSON.stringify({ text })],
    ['with CRLF and no header', (text) => text.slice(text.search(/^L\d/m)).replaceAll('\n', '\r\n')],
  ])('is read %s, and its reader is known', (_, saved) => {
    for (const reader of ['deep-research', 'chatgpt-search'])
      for (const line of [0, 7])
        expect(compare(page, saved(recordingBy(reader, line)))).toMatchObject({ reader, isIdentical: true, diff: [] });
  });

  test('of another address is doubted only where most of it differs', () => {
    const recorded = { ...parseRecording(recordingBy('deep-research')), url: 'https://a.example/rye/' };
    const summaryAt = (text, url) => TASKS.againstRecording(job(text, { url }), recorded).summary;
    const other = inContent('<p>Something else.</p>');
    expect(summaryAt(other, 'https://a.example/spelt/')).toContain('Is this the page?');
    expect(summaryAt(other, 'http://localhost:8000/rye/index.html')).not.toContain('Is this the page?');
    expect(summaryAt(page, 'https://a.example/spelt/')).not.toContain('Is this the page?');
  });

  test('the command line shows the lines that differ', async () => {
    const folder = folderWith({
      'a.html': page.replace('Batch 5', 'Loaf 5'),
      'a.txt': recordingBy('chatgpt-search'),
      'b.txt': 'Rye',
    });
    const { status, stdout } = await cli(folder, 'compare', 'a.html', join(folder, 'a.txt'));
    expect([status, stdout.match(/^[-+] L\d+: \w+ 5/gm).map((line) => line.replace(/L\d+/, 'L'))]).toEqual([
      1,
      ['- L: Batch 5', '+ L: Loaf 5'],
    ]);
    expect(await cli(folder, 'compare', 'a.html', 'b.txt')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('b.txt: It has no numbered lines'),
    });
  });
});

describe('more files of queries', () => {
  const call = (text, recipient = 'web.run') => JSON.stringify({ messages: [{ recipient, content: { text } }] });
  const both = ['quiet kettle', 'steel kettle'];

  test.each([
    [call('fast|quiet kettle|30|k.test\nslow|steel kettle\nlength|medium'), both],
    [call('{"system1_search_query":[{"q":"quiet kettle"}],"system2_search_query":[{"q":"steel kettle"}]}'), both],
    [call('search("quiet kettle")\nsearch(\'steel kettle\')', 'web'), both],
    [
      '{"steps":[{"type":"google_search_call","arguments":{"queries":["quiet kettle"]}}],"grounding_metadata":{"web_search_queries":["steel kettle"]}}',
      both,
    ],
    ['{"output":[{"type":"web_search_call","action":{"query":"quiet kettle"}}]}', ['quiet kettle']],
    [
      '"Grounding Query","Citations"\r\n"is "boil dry" safe","12"\r\n"7" kettle base","9"\r\n"a ""good"" one","1"',
      ['is "boil dry" safe', '7" kettle base', 'a "good" one'],
    ],
    ['인기 검색어,클릭수,CTR\nquiet kettle,3,2.5%\nsteel kettle,1,2.5%\n', both],
    ['Thema;Frage\nKettles;quiet kettle\nKettles;steel kettle', both],
    ['kettles, quiet\nkettles, steel', ['kettles, quiet', 'kettles, steel']],
  ])('%s', (text, queries) => expect(importQueries(text).queries).toEqual(queries));

  test('citations of Deep Research and of OpenAI’s API are kept', () => {
    const items = [
      { type: 'webpage_extended', url: 'https://k.test/a#:~:text=b' },
      { type: 'url_citation', url: 'https://k.test/b' },
    ];
    expect(importQueries(JSON.stringify({ items })).cited).toEqual(['https://k.test/a', 'https://k.test/b']);
  });
});
