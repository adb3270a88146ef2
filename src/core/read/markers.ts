import { type PageElement, type PageText, type Tree } from '../parse/tree';
import { resolverFor, shownHost } from './address';
import { collapseSpaces, type TextPart } from './flow';
import type { Profile } from './profile';

export interface Marker {
  element: PageElement;
  kind: 'link' | 'image' | 'frame';
  text: string;
  address?: string;
}

/** Numbers a page's links and images, and words their markers. */
export class Markers {
  readonly all: Marker[] = [];
  readonly resolve: (reference: string) => string;
  private readonly numbers = new Map<string, number>();
  private readonly pageHost: string;
  private images = 0;

  constructor(
    private readonly profile: Profile,
    private readonly tree: Tree,
    url: string,
    base: string,
    private readonly showsTargets: boolean,
  ) {
    this.resolve = resolverFor(base);
    this.pageHost = shownHost(url);
  }

  /** A link's text nodes, with a space between each two. */
  label(link: PageElement): TextPart[] {
    const parts: TextPart[] = [];
    for (let i = link.index + 1; i <= link.last; i++) {
      const node = this.tree.nodes[i];
      if (node.type !== 'text') continue;
      const text = this.labelText(node);
      if (text) parts.push({ text: parts.length ? ` ${text}` : text, node });
    }
    return parts;
  }

  /** `【n†label†host】`, or nothing for an address with no host. */
  numbered(element: PageElement, kind: Marker['kind'], reference: string, label: TextPart[]): TextPart[] | undefined {
    const address = this.resolve(reference);
    const host = shownHost(address);
    if (!host) return undefined;
    if (!this.numbers.has(address)) this.numbers.set(address, this.numbers.size);
    const elsewhere = host !== this.pageHost;
    const target = this.showsTargets
      ? elsewhere
        ? address
        : address.replace(/^[^/]*\/\/[^/?#]*/, '') || '/'
      : elsewhere && host;
    const parts = [
      { text: `【${this.numbers.get(address)}†`, node: element },
      ...label,
      { text: target ? `†${target}】` : '】', node: element },
    ];
    this.all.push({ element, kind, address, text: collapseSpaces(parts.map((part) => part.text).join('')) });
    return parts;
  }

  /** `[Image n: alt]`, counted apart from the links. */
  image(element: PageElement, alt: string): TextPart[] {
    const text = `[Image ${this.images++}${alt && `: ${alt}`}]`;
    this.all.push({ element, kind: 'image', text });
    return [{ text, node: element }];
  }

  private labelText(node: PageText): string {
    return collapseSpaces(this.profile.characters(node.value, node, this.tree)).replaceAll('†', '‡');
  }
}

const LOOKALIKES: Readonly<Record<string, string>> = { '【': '〖', '】': '〗', '◼': '◾' };

/** A page's own brackets must not pass for markers. */
export const withoutMarkerBrackets = (text: string): string => text.replace(/[【】◼]/g, (char) => LOOKALIKES[char]);

/** `^{2}` or `_{2}`, for a `sup` or `sub` that holds one plain word. */
export function raisedOrLowered(element: PageElement, inner: TextPart[]): TextPart[] | undefined {
  if (!/^[\p{L}\p{N}_-]+$/u.test(inner.map((part) => part.text).join(''))) return undefined;
  return [{ text: element.tag === 'sup' ? '^{' : '_{' }, ...inner, { text: '}' }];
}
