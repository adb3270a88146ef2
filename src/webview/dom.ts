type Child = Node | string | false | undefined;

type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

/** Makes an element. Strings become text nodes, so nothing from a page is ever parsed as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Fills an element, unless it looks so already: the browser would lay it out and paint it anew. Its handlers must do the same too. */
export function refill(element: Element, ...children: Child[]): void {
  const fresh = element.cloneNode() as Element;
  fill(fresh, ...children);
  if (!fresh.isEqualNode(element)) element.replaceChildren(...fresh.childNodes);
}

export const linkButton = (label: string, onclick: () => void, title?: string): HTMLButtonElement =>
  h('button', { class: 'link', type: 'button', onclick, title }, label);

export const number = (value: number): string => value.toLocaleString('en');

export const counted = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const SEVERITY_SIGNS = { error: '✕', warning: '▲', information: '●', hint: '○' } as const;

export interface Host<Message, State> {
  postMessage(message: Message): void;
  getState(): State | undefined;
  setState(state: State): void;
}

declare const acquireVsCodeApi: (() => unknown) | undefined;

/** The editor, when the page runs inside it. */
export const acquireHost = <Message, State>(): Host<Message, State> | undefined =>
  typeof acquireVsCodeApi === 'function' ? (acquireVsCodeApi() as Host<Message, State>) : undefined;
