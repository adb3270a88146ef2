import { lastOf } from '../lists';
import { field, isObject, type Json, objectsIn, tryJson } from './collect';

const SAMPLE_LENGTH = 5000;
const MAX_PATCH_DEPTH = 4;

export const isEventStream = (text: string): boolean => /^data: ?[[{"]/m.test(text.slice(0, SAMPLE_LENGTH));

/** A stream's events, saved as one JSON array. */
export const isEventList = (data: unknown): data is unknown[] =>
  objectsIn(data).some((event) => 'v' in event && ('p' in event || 'o' in event));

/** A patch may not make an array much longer than it is: the array would be walked later. */
const MAX_INDEX = 10_000;

function applyPatch(holder: Json, path: string, operation: string, value: unknown): void {
  const keys = [
    'root',
    ...path
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')),
  ];
  if (keys.some((key) => key === '__proto__' || key === 'length' || Number(key) > MAX_INDEX)) return;
  let parent = holder;
  keys.slice(0, -1).forEach((key, i) => {
    if (!Object.hasOwn(parent, key) || !isObject(parent[key])) parent[key] = /^\d+$/.test(keys[i + 1]) ? [] : {};
    parent = parent[key] as Json;
  });
  const key = lastOf(keys);
  const old = Object.hasOwn(parent, key) ? parent[key] : undefined;
  if (operation === 'remove' && Array.isArray(parent)) parent.splice(Number(key), 1);
  else if (operation === 'remove') delete parent[key];
  else if (operation === 'truncate') parent[key] = truncated(old, value);
  else parent[key] = operation === 'append' ? appended(old, value) : value;
}

function truncated(old: unknown, length: unknown): unknown {
  if (typeof old !== 'string' && !Array.isArray(old)) return old;
  return old.slice(0, typeof length === 'number' ? length : undefined);
}

function appended(old: unknown, value: unknown): unknown {
  if (Array.isArray(old)) return old.concat(value);
  if (isObject(old) && isObject(value)) return { ...old, ...value };
  return typeof old === 'string' && typeof value === 'string' ? old + value : value;
}

/** Replays events, and returns each message as it stood at its end. */
export function replay(events: unknown[]): unknown[] {
  const results: unknown[] = [];
  const tools = new Map<unknown, Json & { json: string }>();
  let holder: Json = {};
  let path = '';
  let operation = 'add';

  function patch(event: Json, depth: number): void {
    if (typeof event.p === 'string') path = event.p;
    if (typeof event.o === 'string') operation = event.o;
    const patches = objectsIn(event.v).filter((inner) => 'v' in inner || 'o' in inner);
    if (
      patches.length &&
      depth < MAX_PATCH_DEPTH &&
      (operation === 'patch' || patches.every((inner) => 'p' in inner))
    ) {
      const outer = { path, operation };
      for (const inner of patches) patch(inner, depth + 1);
      if (outer.operation === 'patch') ({ path, operation } = outer);
    } else if (isObject(field(event.v, 'message')) && !event.p) {
      holder = { root: event.v };
      results.push(holder);
    } else applyPatch(holder, path, operation, event.v);
  }

  results.push(holder);
  for (const event of events.filter(isObject)) {
    if ('v' in event || 'o' in event) patch(event, 0);
    else results.push(event);
    // Claude streams a tool's input as pieces of JSON.
    if (isObject(event.content_block)) tools.set(event.index, { ...event.content_block, json: '' });
    const tool = tools.get(event.index);
    const piece = field(event, 'delta', 'partial_json');
    if (tool && typeof piece === 'string') tool.json += piece;
    if (tool && event.type === 'content_block_stop') results.push({ name: tool.name, input: tryJson(tool.json) });
  }
  return results;
}

export const eventsIn = (text: string): unknown[] =>
  [...text.matchAll(/^data: ?([[{].*)/gm)].map(([, data]) => tryJson(data));
