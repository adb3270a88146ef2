import { collapse } from '../text';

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

const MAX_DEPTH = 40;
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

/** Gathers queries and page addresses from the shapes that hold them, wherever those are. It keeps nothing else. */
export class Collector {
  readonly queries = new Map<string, string>();
  readonly retrieved = new Set<string>();
  readonly cited = new Set<string>();

  addQuery(value: unknown): void {
    const query = typeof value === 'string' ? collapse(value) : '';
    if (query && query.length <= MAX_QUERY_LENGTH && !this.queries.has(query.toLowerCase()))
      this.queries.set(query.toLowerCase(), query);
  }

  walk(value: unknown, depth = 0): void {
    if (!isObject(value) || depth > MAX_DEPTH) return;
    if (!Array.isArray(value)) {
      this.takeQueries(value);
      this.takeAddresses(value);
    }
    for (const inner of Object.values(value)) this.walk(inner, depth + 1);
  }

  private takeQueries(item: Json): void {
    const lists = [field(item, 'search_model_queries', 'queries'), item.search_queries, item.webSearchQueries];
    if (typeof item.recipient === 'string' && /^(web|browser)(\.|$)/.test(item.recipient)) {
      const call = tryJson(field(item, 'content', 'text') ?? field(item, 'content', 'parts', '0'));
      lists.push(field(call, 'search_query'), /search$/.test(item.recipient) ? [field(call, 'query')] : undefined);
    }
    if (item.name === 'web_search' || item.name === 'browser.search') {
      lists.push([field(item.input ?? item.args ?? tryJson(item.arguments) ?? item.arguments, 'query')]);
    }
    if ('topn' in item) lists.push([item.query]);
    for (const entry of lists.flatMap((list) => (Array.isArray(list) ? (list as unknown[]) : [])))
      this.addQuery(isObject(entry) ? entry.q : entry);
  }

  private takeAddresses(item: Json): void {
    const add = (set: Set<string>, entries: Json[]): void => {
      for (const address of entries.map(({ url }) => cleanAddress(url))) if (address) set.add(address);
    };
    add(
      this.retrieved,
      objectsIn(item.search_result_groups).flatMap(({ entries }) => objectsIn(entries)),
    );
    if (item.type === 'web_search_result') add(this.retrieved, [item]);
    if (item.type === 'web_search_result_location') add(this.cited, [item]);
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
