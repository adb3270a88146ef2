import { lastOf } from '../lists';
import { type Origin, textAt } from '../origin';
import { roleOf, templateTagsIn } from './template-blocks';

// The variables of template languages, as far as a move needs them: whether the order of two parts matters.

const ASSIGNMENT = /^(?:\{%-?\s*(?:set|assign|capture|macro|import|from|load)\b|\{\{-?\s*\$\w+\s*:?=)/;
/** A tag that gives one name a new value, whatever it had. Go's bare `=` needs an earlier declaration. */
const DEFINITION = /^(?:\{%-?\s*(?:set|assign|capture)\s+(\w+)\s*(?:=|-?%\})|\{\{-?\s*(\$\w+)\s*:=)/;

const namesIn = (code: string): string[] => code.match(/\$?\w+/g) ?? [];

function namesSetIn(part: Origin): string[] {
  const assignments = templateTagsIn(textAt(part)).filter((tag) => ASSIGNMENT.test(tag));
  return assignments.flatMap((tag) => namesIn(tag.split(/:?=/)[0]).filter((name, i) => i > 0 || name.startsWith('$')));
}

/** The names whose values a part may take from outside: all that it uses, but those that it has surely set by then. */
function namesTakenBy(part: Origin): Set<string> {
  const taken = new Set<string>();
  /** For each open block, what is set in it so far, and the name that it captures. */
  const blocks: { set: Set<string>; captures?: string }[] = [{ set: new Set() }];
  for (const tag of templateTagsIn(textAt(part))) {
    const definition = DEFINITION.exec(tag);
    const defined = definition?.at(1) ?? definition?.at(2);
    const role = roleOf(tag, part.file.text);
    const closed = role === 'closes' && blocks.length > 1 ? blocks.pop() : undefined;
    if (closed?.captures) lastOf(blocks).set.add(closed.captures);
    if (role === 'parts' || (role === 'closes' && !closed)) lastOf(blocks).set.clear();
    for (const name of namesIn(tag.slice(definition?.[0].length)))
      if (!blocks.some(({ set }) => set.has(name))) taken.add(name);
    if (role === 'opens') blocks.push({ set: new Set(), captures: defined });
    else if (defined) lastOf(blocks).set.add(defined);
  }
  return taken;
}

/** A variable by which a template might print something else if two of its parts changed places. */
export function sharedVariable(one: Origin, other: Origin): string | undefined {
  const [setByOne, setByOther] = [one, other].map(namesSetIn);
  const firstTaken = (part: Origin, names: string[]): string | undefined => {
    const taken = namesTakenBy(part);
    return names.find((name) => taken.has(name));
  };
  const passedOn = firstTaken(other, setByOne) ?? firstTaken(one, setByOther);
  // What follows both gets the value that was set last.
  const setByBoth = setByOne.filter((name) => setByOther.includes(name));
  if (passedOn || !setByBoth.length) return passedOn;
  const { file } = one;
  if (other.file !== file) return setByBoth[0];
  return firstTaken({ file, start: Math.max(one.end, other.end), end: file.text.length }, setByBoth);
}
