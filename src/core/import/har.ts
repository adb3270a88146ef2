import { field, isObject, type Json, objectsIn, tryJson } from './collect';
import { eventsIn, isEventStream, replay } from './event-stream';

const MAX_FRAME_DEPTH = 8;
const NOT_DATA = /^(?:image|font|audio|video)\/|javascript|css|html|wasm/;

function fromBase64(text: string): string {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(text), (char) => char.charCodeAt(0)));
  } catch {
    return '';
  }
}

/** A frame is an event, or wraps a piece of an event stream in one of its strings. */
function eventsInFrame(value: unknown, depth = 0): unknown[] {
  if (typeof value === 'string') {
    // `data:` and `event:` in base64.
    const text = /^(?:ZGF0YT|ZXZlbnQ6)/.test(value) ? fromBase64(value) : value;
    return /^(?:data|event):/.test(text) ? eventsIn(text) : [];
  }
  return isObject(value) && depth < MAX_FRAME_DEPTH
    ? Object.values(value).flatMap((inner) => eventsInFrame(inner, depth + 1))
    : [];
}

/** The data in a HAR's response bodies and frames. Requests, headers and cookies are never looked at. */
export function* bodiesIn(entries: Json[]): Generator<unknown> {
  for (const entry of entries) {
    const { text, encoding, mimeType } = (field(entry, 'response', 'content') ?? {}) as Json;
    if (typeof text === 'string' && !(typeof mimeType === 'string' && NOT_DATA.test(mimeType))) {
      const body = encoding === 'base64' ? fromBase64(text) : text;
      if (isEventStream(body)) yield replay(eventsIn(body));
      else if (/^\s*[[{]/.test(body)) yield tryJson(body);
    }
    const frames = objectsIn(entry._webSocketMessages)
      .filter(({ type }) => type !== 'send')
      .map(({ data }) => tryJson(data) ?? data);
    if (frames.length) yield replay(frames.flatMap((frame) => [frame, ...eventsInFrame(frame)]));
  }
}
