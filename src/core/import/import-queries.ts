import type { ImportedQueries } from '../types';
import { Collector, field, objectsIn, tryJson } from './collect';
import { eventsIn, isEventList, isEventStream, replay } from './event-stream';
import { bodiesIn } from './har';
import { csvQueries, listedQueries } from './lists';

const LOOKED_FOR =
  'Looked for: the searches in a saved ChatGPT conversation, event stream or HAR (search_model_queries, search_queries, web.run calls); the search calls of OpenAI’s, Claude’s and Gemini’s APIs; a CSV with a column of queries; and a list with one query to a line.';

function gather(text: string, collector: Collector): ImportedQueries['format'] | undefined {
  if (isEventStream(text) && !/^[[{]/.test(text)) {
    collector.walk(replay(eventsIn(text)));
    return 'event stream';
  }
  if (/^(?:\{|\[\s*(?:[[{"\]]|$))/.test(text)) {
    const lines = (): unknown[] | undefined =>
      tryJson(text.split('\n', 1)[0]) ? replay(text.split('\n').map(tryJson)) : undefined;
    const data = tryJson(text) ?? lines();
    if (isEventList(data)) {
      collector.walk(replay(data));
      return 'event stream';
    }
    const entries = field(data, 'log', 'entries');
    for (const body of entries ? bodiesIn(objectsIn(entries)) : [data]) collector.walk(body);
    const isList = Array.isArray(data) && data.every((item) => typeof item === 'string');
    if (isList) for (const query of data) collector.addQuery(query);
    if (data === undefined) return undefined;
    if (entries) return 'HAR';
    return isList ? 'list' : 'conversation';
  }
  const column = csvQueries(text);
  for (const query of column ?? listedQueries(text)) collector.addQuery(query);
  return column ? 'CSV' : 'list';
}

/** The search queries and page addresses in a saved conversation, an event stream, a HAR, a CSV or a list. With a site's address, also the snippets of its pages. */
export function importQueries(text: string, site?: string): ImportedQueries {
  const collector = new Collector(site);
  const format = gather(text.trimStart(), collector);
  const found = {
    format: format ?? 'conversation',
    queries: collector.queries(),
    retrieved: [...collector.retrieved],
    cited: [...collector.cited],
    ...(collector.snippets.size ? { snippets: [...collector.snippets.values()] } : {}),
  };
  if (found.queries.length + found.retrieved.length + found.cited.length) return found;
  return {
    ...found,
    problem: `${format ? 'No queries were found.' : 'It starts as JSON, but is cut off or broken.'} ${LOOKED_FOR}`,
  };
}
