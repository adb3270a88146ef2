import { expect, test } from 'vitest';
import { importQueries } from '../../src/core/index';

const stream = (...events) =>
  `${events.map((event) => `event: delta\ndata: ${JSON.stringify(event)}\n\n`).join('')}data: [DONE]\n`;
const message = {
  content: { parts: ['my private question'] },
  metadata: {
    search_model_queries: { queries: ['rye rest time', 'Rye rest time'] },
    search_result_groups: [
      {
        entries: [
          { url: 'https://a.example/rye?utm_source=chatgpt.com', snippet: 'private' },
          { url: 'https://b.example/?p=1&token=private' },
        ],
      },
    ],
    content_references: [
      {
        type: 'grouped_webpages',
        items: [{ url: 'https://a.example/rye', supporting_websites: [{ url: 'https://c.example/' }] }],
      },
      { sources: [{ url: 'https://d.example/' }] },
    ],
  },
};
const expected = {
  queries: ['rye rest time'],
  retrieved: ['https://a.example/rye', 'https://b.example/?p=1'],
  cited: ['https://a.example/rye', 'https://c.example/', 'https://d.example/'],
};
const har = (...entries) =>
  JSON.stringify({
    log: {
      entries: entries.map((entry) => ({
        request: { cookies: [{ value: 'private' }], postData: { text: '{"search_queries":[{"q":"private"}]}' } },
        ...entry,
      })),
    },
  });

test.each([
  ['conversation', JSON.stringify({ messages: [message] })],
  ['conversation', `\ufeff${JSON.stringify([{ mapping: { a: { message: null }, b: { message } } }])}`],
  ['event stream', stream({ v: { message } })],
  [
    'event stream',
    JSON.stringify([
      'v1',
      { p: '', o: 'add', v: { message: {} } },
      ...Object.entries(message.metadata).map(([key, v]) => ({ p: `/message/metadata/${key}`, o: 'add', v })),
    ]),
  ],
  [
    'HAR',
    har(
      { response: { content: { text: btoa(stream({ v: { message } })), encoding: 'base64' } } },
      { response: { content: {} } },
    ),
  ],
  [
    'HAR',
    har({
      _webSocketMessages: [
        { type: 'receive', data: JSON.stringify([{ payload: { encoded_item: stream({ v: { message } }) } }]) },
      ],
    }),
  ],
])('a %s gives queries and addresses, and nothing else', (format, text) =>
  expect(importQueries(text)).toEqual({ format, ...expected }),
);

test.each([
  ['older metadata', JSON.stringify({ messages: [{ metadata: { search_queries: [{ q: 'a b' }, { q: 'c' }] } }] })],
  [
    'a web.run call',
    JSON.stringify({
      messages: [
        { recipient: 'web.run', content: { text: '{"search_query":[{"q":"a b"},{"q":"c"}]}' } },
        { recipient: 'all', content: { text: '{"search_query":[{"q":"no"}]}' } },
      ],
    }),
  ],
  [
    'patches',
    stream(
      { v: { message: { metadata: {} } } },
      { p: '/message/metadata', o: 'append', v: { search_model_queries: { queries: ['a'] } } },
      { p: '/message/metadata/search_model_queries/queries/0', v: ' b' },
      { v: 'xx' },
      { o: 'truncate', v: 3 },
      {
        p: '',
        o: 'patch',
        v: [
          { p: '/message/metadata/search_model_queries/queries', o: 'append', v: ['no', 'c'] },
          { p: '/message/metadata/search_model_queries/queries/1', o: 'remove' },
        ],
      },
    ),
  ],
  [
    'Claude’s stream',
    stream(
      ...['a b', 'c'].flatMap((query, index) => [
        { index, content_block: { name: 'web_search', input: {} } },
        { index, delta: { partial_json: '{"query":' } },
        { index, delta: { partial_json: `"${query}"}` } },
        { index, type: 'content_block_stop' },
      ]),
    ),
  ],
  ['Gemini', JSON.stringify({ candidates: [{ groundingMetadata: { webSearchQueries: ['a b', 'c'] } }] })],
  ['a CSV', 'Top queries,Clicks\r\n"a b",4\r\nc,1\r\n'],
  ['a CSV with semicolons, a BOM and title rows', '\ufeffQueries\nMay, 2026;;\n\nClicks;Keyword\n4,5;a b\n1;c\n;\n'],
  ['a table at the top of a log', 'Query\tCount\na b\t1\nc\t1\nEvents\n{\n  "title": "Rye"\n}'],
  ['a list', '- a b\n\n# mine\nc\n'],
])('reads %s', (_, text) => expect(importQueries(text).queries).toEqual(['a b', 'c']));

test.each([
  '',
  '{"a":1}',
  '{"messages":[',
  '<html><p>a</p></html>',
  'Page,Clicks\n/a,4\n/b,5',
  'A log\n{\n  "title": "Rye",\n  "mapping": {}\n}',
])('%j says what was looked for', (text) => {
  expect(importQueries(text)).toMatchObject({ queries: [], problem: expect.stringContaining('Looked for') });
});

test('an older export’s retrieved pages are found', () => {
  const metadata = { _cite_metadata: { metadata_list: [{ type: 'webpage', url: 'https://bakery.example/rye' }] } };
  expect(importQueries(JSON.stringify({ metadata })).retrieved).toEqual(['https://bakery.example/rye']);
});

test('a patch cannot reach a prototype', () => {
  importQueries(stream({ p: '/__proto__/taken', o: 'add', v: 1 }, { p: '/constructor/prototype/taken', v: 1 }));
  expect({}.taken).toBeUndefined();
});

test('a prompt that is handed to the search tool is a query only if it was searched for as it is', () => {
  const prompt = 'How long should my rye rest?';
  const asked = [
    { author: { role: 'user' }, content: { parts: [prompt] } },
    { recipient: 'web', content: { text: `search("${prompt}")` } },
  ];
  const queriesAfter = (queries) =>
    importQueries(JSON.stringify([...asked, { metadata: { search_model_queries: { queries } } }])).queries;
  expect(queriesAfter(['rye rest time'])).toEqual(['rye rest time']);
  expect(queriesAfter([prompt, 'rye rest time'])).toEqual([prompt, 'rye rest time']);
  expect(queriesAfter([])).toEqual([prompt]);
});
