import { isOnSite } from '../address';
import { collapse, isBlank } from '../text';

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

export const objectsIn = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isObject) : []);

export const field = (value: unknown, ...path: string[]): unknown =>
  path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);

export function tryJson(text: unknown): unknown {
  try {
    return typeof text === 'string' ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

const CITATIONS = ['web_search_result_location', 'url_citation', 'webpage_extended'];
const MAX_DEPTH = 40;
const MAX_SNIPPET_LENGTH = 2000;
const MAX_QUERY_LENGTH = 300;
const TRACKING_OR_SECRET = /^(?:utm_.*|.*(?:token|session|secret|password|signature|auth).*|sig|key|api_?key)$/i;

/** A page's address, without what tracks or identifies the visitor. */
function cleanAddress(value: unknown): string | undefined {
  const [, scheme, place, query] =
    (typeof value === 'string' && /^(https?:\/\/)(?:[^/@]*@)?([^?#\s]+)(?:\?([^#\s]*))?/i.exec(value)) || [];
  const kept = query
    ?.split('&')
    .filter((pair) => pair && !TRACKING_OR_SECRET.test(pair.split('=')[0]))
    .join('&');
  return place && `${scheme}${place}${kept ? `?${kept}` : ''}`;
}

/** Lines of `fast|query|recency|domains`. */
const queriesInLines = (call: string): string[] =>
  [...call.matchAll(/^(?:fast|slow)\|([^|\n]+)/gm)].map(([, query]) => query);

/** What `search("…")` is given: a query, or the user's prompt, which is then rewritten into queries. */
function searchArguments(call: string): unknown[] {
  const called = [...call.matchAll(/\bsearch\(\s*(?:("(?:[^"\\\n]|\\.)*")|'([^'\n]*)')/g)];
  return called.map(([, quoted, plain]) => plain ?? tryJson(quoted));
}

const keyOf = (text: unknown): string => (typeof text === 'string' ? collapse(text).toLowerCase() : '');

/**
 * Gathers queries and page addresses from the shapes that hold them, wherever those are, and the titles and snippets of
 * one site's pages. It keeps nothing else.
 */
export class Collector {
  readonly retrieved = new Set<string>();
  readonly cited = new Set<string>();
  readonly snippets = new Map<string, { url: string; title: string; snippet: string }>();
  private readonly found = new Map<string, { query: string; mayBePrompt: boolean }>();
  private readonly prompts = new Set<string>();

  constructor(private readonly site?: string) {}

  addQuery(value: unknown, mayBePrompt = false): void {
    const query = typeof value === 'string' ? collapse(value) : '';
    if (!query || query.length > MAX_QUERY_LENGTH) return;
    const known = this.found.get(keyOf(query));
    if (known) known.mayBePrompt &&= mayBePrompt;
    else this.found.set(keyOf(query), { query, mayBePrompt });
  }

  /** A prompt that was handed to the search tool is conversation text, unless the recording shows no other search. */
  queries(): string[] {
    const all = [...this.found.values()];
    const searched = all.filter(({ query, mayBePrompt }) => !mayBePrompt || !this.prompts.has(keyOf(query)));
    return (searched.length ? searched : all).map(({ query }) => query);
  }

  walk(value: unknown, depth = 0): void {
    if (!isObject(value) || depth > MAX_DEPTH) return;
    if (!Array.isArray(value)) {
      this.notePrompt(value);
      this.takeQueries(value);
      this.takeAddresses(value);
    }
    for (const inner of Object.values(value)) this.walk(inner, depth + 1);
  }

  private notePrompt(message: Json): void {
    const parts = field(message, 'author', 'role') === 'user' && field(message, 'content', 'parts');
    if (Array.isArray(parts)) for (const part of parts) this.prompts.add(keyOf(part));
  }

  private takeQueries(item: Json): void {
    const lists = [
      field(item, 'search_model_queries', 'queries'),
      item.search_queries,
      item.webSearchQueries,
      item.web_search_queries,
    ];
    if (typeof item.recipient === 'string' && /^(web|browser)(\.|$)/.test(item.recipient)) {
      const text = field(item, 'content', 'text') ?? field(item, 'content', 'parts', '0');
      const call = tryJson(text);
      if (isObject(call))
        lists.push(
          ...Object.keys(call)
            .filter((key) => /^(?:system\d_)?search_query$/.test(key))
            .map((key) => call[key]),
        );
      else if (typeof text === 'string') {
        for (const query of queriesInLines(text)) this.addQuery(query);
        for (const argument of searchArguments(text)) this.addQuery(argument, true);
      }
      if (/search$/.test(item.recipient)) lists.push([field(call, 'query')]);
    }
    if (item.type === 'google_search_call') lists.push(field(item.arguments, 'queries'));
    if (item.type === 'web_search_call') lists.push([field(item.action, 'query')], field(item.action, 'queries'));
    if (item.name === 'web_search' || item.name === 'browser.search') {
      lists.push([field(item.input ?? item.args ?? tryJson(item.arguments) ?? item.arguments, 'query')]);
    }
    if ('topn' in item) lists.push([item.query]);
    for (const entry of lists.flatMap((list) => (Array.isArray(list) ? (list as unknown[]) : [])))
      this.addQuery(isObject(entry) ? entry.q : entry);
  }

  private takeSnippet({ url: given, title, snippet }: Json): void {
    const url = cleanAddress(given);
    if (!url || !this.site || !isOnSite(this.site, url) || typeof snippet !== 'string' || isBlank(snippet)) return;
    const kept = (text: unknown): string =>
      typeof text === 'string' ? collapse(text.slice(0, MAX_SNIPPET_LENGTH)) : '';
    // A conversation may list a result again, with its snippet cut short.
    if (this.snippets.get(url)?.snippet.startsWith(kept(snippet).replace(/ ?(?:\.{3}|…)$/, ''))) return;
    this.snippets.set(url, { url, title: kept(title), snippet: kept(snippet) });
  }

  private takeAddresses(item: Json): void {
    const add = (set: Set<string>, entries: Json[]): void => {
      for (const address of entries.map(({ url }) => cleanAddress(url))) if (address) set.add(address);
    };
    const results = objectsIn(item.search_result_groups).flatMap(({ entries }) => objectsIn(entries));
    add(this.retrieved, results);
    for (const result of results) this.takeSnippet(result);
    add(this.retrieved, objectsIn(field(item._cite_metadata, 'metadata_list')));
    if (item.type === 'web_search_call') add(this.retrieved, objectsIn(field(item.action, 'sources')));
    if (item.type === 'web_search_result') add(this.retrieved, [item]);
    if (typeof item.type === 'string' && CITATIONS.includes(item.type)) add(this.cited, [item]);
    for (const reference of objectsIn(item.content_references)) {
      const items = objectsIn(reference.items);
      add(this.cited, [
        ...items,
        ...[reference, ...items].flatMap((entry) => objectsIn(entry.supporting_websites)),
        ...objectsIn(reference.sources),
      ]);
    }
  }
}
