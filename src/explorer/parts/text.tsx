import type { ComponentChildren } from 'preact';

/** What stands between backticks is quoted from a report or a diff. */
export const Prose = ({ text }: { text: string }) => (
  <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>
);

export const Bullets = ({ items }: { items: readonly string[] }) => (
  <ul class="bullets">
    {items.map((text) => (
      <li>
        <Prose text={text} />
      </li>
    ))}
  </ul>
);

/** Without a web address the label stands alone. */
export const Link = ({ url, children }: { url: string | undefined; children: ComponentChildren }) =>
  url && /^https?:\/\//.test(url) ? (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    children
  );

export const Section = ({ title, children }: { title: ComponentChildren; children: ComponentChildren }) => (
  <section class="section">
    <h3>{title}</h3>
    {children}
  </section>
);

export const ModelMark = ({ children }: { children: ComponentChildren }) => <span class="model-mark">{children}</span>;

export const Notice = ({ title, items }: { title: string; items: readonly string[] }) =>
  items.length > 0 && (
    <div class="notice">
      <strong>{title}</strong>
      <Bullets items={items} />
    </div>
  );
