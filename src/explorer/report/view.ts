// The address holds the view, so that a reload, Back and a link all lead to the same screen.
import { useEffect, useState } from 'preact/hooks';

export type View = Readonly<{ text: string; kind: string; project: string; page: string; cause: string }>;

const NAMES = { text: 'q', kind: 'kind', project: 'project', page: 'page', cause: 'cause' } as const;
const FIELDS = Object.keys(NAMES) as (keyof View)[];

export function viewOf(hash: string): View {
  const query = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(FIELDS.map((field) => [field, query.get(NAMES[field]) ?? ''])) as View;
}

export const hashOf = (view: View): string =>
  `#${new URLSearchParams(FIELDS.filter((field) => view[field]).map((field) => [NAMES[field], view[field]]))}`;

/** `arrivals` counts the views that came from the address, not from the page's own controls. */
export function useView() {
  const [{ view, arrivals }, setState] = useState({ view: viewOf(location.hash), arrivals: 0 });
  useEffect(() => {
    const follow = () => setState((state) => ({ view: viewOf(location.hash), arrivals: state.arrivals + 1 }));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  function show(next: View): void {
    setState({ view: next, arrivals });
    // Back takes a search back whole, not letter by letter.
    const isTyping = view.text !== '' && next.text !== '' && next.text !== view.text;
    history[isTyping ? 'replaceState' : 'pushState'](null, '', hashOf(next));
  }
  return { view, arrivals, show };
}
