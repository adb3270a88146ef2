/** A statement of Go, Handlebars, Liquid, Jinja or EJS that includes a partial. `name` is a pattern. */
export function includeStatement(name: string): RegExp {
  const names = String.raw`[^{}%]*?["'\s/]${name}(?:\.\w+)?["'\s][^{}%]*?`;
  // Go's `template` calls a definition, unless it names a file.
  const go = String.raw`partial\w*|>|template(?=\s+"[^"]+\.html")`;
  return new RegExp(
    String.raw`\{\{-?\s*(?:${go})${names}\}\}|\{%-?\s*(?:include\w*|render)${names}%\}|<%-\s*(?:partial|include)${names}%>`,
    'g',
  );
}
