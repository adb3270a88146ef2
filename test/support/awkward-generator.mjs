import { menu } from './pages.mjs';

// A generator of our own that does what real ones do to a source: it adds, drops, repeats and retypes.

const smart = (text) => text.replaceAll("'", '’').replaceAll('...', '…');
const idOf = (words) => words.toLowerCase().replace(/\W+/g, '-');

const inline = (text) =>
  smart(text)
    .replace(/!\[(.*?)\]\((.*?)\)/g, '<picture><img src="/made/$2" alt="$1"></picture>')
    .replace(/\[(.*?)\]\((.*?)\)/g, '<a href="$2">$1</a>')
    .replace(/\*\*(.*?)\*\*/g, '<strong>$1</strong>')
    .replaceAll(':tada:', '<span class="emoji">🎉</span>')
    .replaceAll('{{< year >}}', '<time>1926</time>');

function block(text) {
  const [, hashes, words] = /^(#+) (.*)/.exec(text) ?? [];
  if (hashes)
    return `<h${hashes.length} id="${idOf(words)}">${inline(words)}<a href="#${idOf(words)}">¶</a></h${hashes.length}>`;
  if (text.startsWith('- '))
    return `<ul>\n${text.replace(/^- (.*)/gm, (_, item) => `<li>${inline(item)}</li>`)}\n</ul>`;
  if (text.startsWith('```')) {
    const code = text.split('\n').slice(1, -1).join('\n').replace(/\w+/g, '<span>$&</span>');
    return `<div class="highlight"><button>Copy</button><pre><code>${code}\n</code></pre></div>`;
  }
  if (text.startsWith('{{< video')) return '<div class="video"><iframe src="https://video.example/1"></iframe></div>';
  if (text.startsWith('{{< hours')) return '<p>The shop is open from six until noon on every weekday.</p>';
  return `<p>${inline(text)}</p>`;
}

/** The page that a source with a title in its front matter becomes. */
export function build(source, links = 12) {
  const [, title, body] = /^---\ntitle: (.*)\n---\n([^]*)/.exec(source);
  const blocks = body.trim().split(/\n\n+/).filter(Boolean);
  const entries = blocks
    .filter((text) => text.startsWith('## ') && !text.includes('Unlisted'))
    .map((text) => `<li><a href="#${idOf(text.slice(3))}">${smart(text.slice(3))}</a></li>\n`);
  return `<!doctype html><html><head><title>${smart(title)} | The Bakery</title><meta name="description" content="Bread"></head><body>
${menu(links)}<aside class="toc"><ul>\n${entries.join('')}</ul></aside>
<main><article><h1>${smart(title)}</h1><p class="byline">By the night shift, 3 May 2026</p>
${blocks.map(block).join('\n')}
<p>Thank you for reading all the way down to the end.</p></article></main><footer>The Bakery, since 1926</footer></body></html>`;
}
