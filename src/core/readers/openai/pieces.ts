import type { Flow } from './flow';
import { SPACE, type TextPart } from './output';

const ENTITY_CHARACTERS = /([&<>])/;
const S = `[${SPACE}]`;
const INDENT = `(?<=(?:^|\\n)[^\\S\\n]{0,400})`;
/** Each match is a character that takes a backslash. */
const ESCAPED = new RegExp(
  String.raw`\\(?=[\\${'`'}*_{}[\]()#+\-.!])|\.(?=${S})(?<=(?:^|\n)[^\S\n]{0,400}\p{Nd}+\.)|(?=\+${S}|-(?:${S}|-))${INDENT}.`,
  'gu',
);
const MAY_ESCAPE = /\\|\d\.\s|[+-][\s-]|[^\0-\x7f]\.\s/;

const joined = (parts: TextPart[]): string =>
  parts.length === 1 ? parts[0].text : parts.map((part) => part.text).join('');

function escaped(parts: TextPart[]): TextPart[] {
  const text = joined(parts);
  if (!MAY_ESCAPE.test(text)) return parts;
  const places = [...text.matchAll(ESCAPED)].map((match) => match.index);
  let offset = 0;
  let next = 0;
  return parts.map((part) => {
    let result = '';
    let from = 0;
    for (; places[next] < offset + part.text.length; next++) {
      const place = places[next] - offset;
      result += `${part.text.slice(from, place)}\\`;
      from = place;
    }
    offset += part.text.length;
    return { ...part, text: result + part.text.slice(from) };
  });
}

function aroundStrike(flow: Flow, parts: TextPart[]): TextPart[] {
  if (flow.strike === 'opened') {
    flow.strike = 'closed';
    const last = parts.length - 1;
    return parts.map((part, i) => {
      const rest = i === 0 ? part.text.trimStart() : part.text;
      return { ...part, text: i === last ? rest.trimEnd() : rest };
    });
  }
  flow.strike = 'none';
  return /^[^\][(){}\s.!?]/.test(parts[0].text) && !flow.inCode && !flow.inPre ? [{ text: ' ' }, ...parts] : parts;
}

function writePiece(flow: Flow, parts: TextPart[]): void {
  if (!parts.length) return;
  if (flow.strike !== 'none') parts = aroundStrike(flow, parts);
  flow.piece(flow.inCode || flow.inPre ? parts : escaped(parts));
}

/** Writes the text between two tags. `&`, `<` and `>` are pieces of their own. */
export function writeText(flow: Flow, parts: TextPart[]): void {
  let piece: TextPart[] = [];
  for (const part of parts) {
    if (!ENTITY_CHARACTERS.test(part.text)) {
      piece.push(part);
      continue;
    }
    part.text.split(ENTITY_CHARACTERS).forEach((text, i) => {
      if (i % 2) {
        writePiece(flow, piece);
        writePiece(flow, [{ ...part, text }]);
        piece = [];
      } else if (text) piece.push({ ...part, text });
    });
  }
  writePiece(flow, piece);
}
