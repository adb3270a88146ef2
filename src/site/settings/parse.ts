import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Range } from '../../core/types';
import { type Schema, type Settings, SETTINGS_SCHEMA } from './schema';

export interface SettingsProblem extends Range {
  message: string;
  /** An unknown name may be a later release's, so the rest of the file still applies. */
  isFatal: boolean;
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  integer: 'a whole number',
  array: 'a list',
  object: 'an object',
};

function expectation(node: Node, schema: Schema): string | undefined {
  const types = [schema.type ?? []].flat();
  const value: unknown = node.value;
  if (schema.enum)
    return schema.enum.includes(value as string)
      ? undefined
      : `one of ${schema.enum.map((item) => JSON.stringify(item)).join(', ')}`;
  if (!types.includes(Number.isInteger(value) ? 'integer' : node.type))
    return types.map((type) => TYPE_NAMES[type]).join(' or ');
  if (typeof value === 'number' && value < (schema.minimum ?? -Infinity)) return `at least ${schema.minimum}`;
  if (typeof value !== 'string') return undefined;
  if (value.length < (schema.minLength ?? 0)) return 'text that is not empty';
  return schema.pattern && !new RegExp(schema.pattern).test(value) ? schema.patternErrorMessage : undefined;
}

function check(node: Node, schema: Schema, name: string): SettingsProblem[] {
  const problem = (at: Node, message: string, isFatal = true): SettingsProblem => ({
    start: at.offset,
    end: at.offset + at.length,
    message,
    isFatal,
  });
  const expected = expectation(node, schema);
  if (expected) return [problem(node, `${name} must be ${expected}.`)];
  const { children = [] } = node;
  const { items = {}, properties = {} } = schema;
  if (node.type === 'array') return children.flatMap((item) => check(item, items, `Each item of ${name}`));
  const entries = children.map((property) => property.children ?? []);
  const lacking = (schema.required ?? []).filter((required) => !entries.some(([key]) => key.value === required));
  return [
    ...lacking.map((key) => problem(node, `${name} needs "${key}".`)),
    ...entries.flatMap(([key, value]) => {
      const label = JSON.stringify(key.value);
      if (Object.hasOwn(properties, key.value as string)) return check(value, properties[key.value as string], label);
      return [problem(key, `${label} is not a ${name === '"rules"' ? 'rule' : 'setting'}, and is ignored.`, false)];
    }),
  ];
}

/** Settings from a text in JSON with comments. There are none if any problem is fatal. */
export function parseSettings(text: string): { settings?: Settings; problems: SettingsProblem[] } {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\ufeff/, ' '), errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length) {
    const [{ offset, length, error }] = errors;
    const cause = printParseErrorCode(error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    return {
      problems: [{ start: offset, end: offset + length, message: `This is not valid JSON: ${cause}.`, isFatal: true }],
    };
  }
  const problems = root ? check(root, SETTINGS_SCHEMA, 'The settings') : [];
  if (problems.some(({ isFatal }) => isFatal)) return { problems };
  return { settings: root ? (getNodeValue(root) as Settings) : {}, problems };
}
