import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

export const frameErrors: readonly Pattern[] = [
  {
    id: 'embedding-refused',
    category: 'frame',
    match:
      /X-Frame-Options|frame-ancestors|Refused to (?:frame|display) |Framing .{1,300} violates|ERR_BLOCKED_BY_RESPONSE/i,
    title: 'a page may not be shown in an iframe',
    rootCause:
      'The browser refused to show a page in an iframe, because of `X-Frame-Options` or a content security policy.',
    suggestions: [
      "Allow the embedding origin in the framed page's `frame-ancestors`, and the framed origin in `frame-src`.",
    ],
    links: docs('frames'),
  },
  {
    id: 'csp-blocked',
    category: 'network',
    match: /Content[- ]Security[- ]Policy|ERR_BLOCKED_BY_CSP/i,
    title: 'a resource was blocked by the security policy',
    rootCause: "The page's content security policy does not allow a script, style or connection that it uses.",
    suggestions: ['Add the source to the directive that the message names.'],
    links: docs('api/class-testoptions#test-options-bypass-csp'),
  },
  {
    id: 'cross-origin-frame',
    category: 'frame',
    match: /Blocked a frame with origin|Permission denied to access property .{1,100} on cross-origin/,
    title: 'a script reached into a frame of another origin',
    rootCause: 'A script tried to read a frame of another origin, which browsers forbid.',
    suggestions: ['Use `frameLocator()` in tests and `postMessage` in the app.'],
    links: docs('frames'),
  },
  {
    id: 'frame-detached',
    category: 'frame',
    match: /[Ff]rame (?:was|has been|got|is) detached|[Aa]ttempted to use detached Frame/,
    title: 'an iframe was removed',
    rootCause: 'The iframe was removed or replaced while the test was using it.',
    suggestions: ['Use `frameLocator()`, which finds the iframe again for each action.'],
    links: docs('frames', 'api/class-framelocator'),
  },
  {
    id: 'not-a-frame',
    category: 'frame',
    match: /<iframe> was expected|Selector did not resolve to an iframe|[Ff]ailed to find frame for selector/,
    title: 'the element is not an iframe',
    rootCause: 'The frame locator matches an element that is not an iframe.',
    suggestions: ['Point the frame locator at the `<iframe>` itself.'],
    links: docs('api/class-framelocator'),
  },
  {
    id: 'context-destroyed',
    category: 'frame',
    match:
      /Execution context was destroyed|Cannot find context with specified id|Unable to (?:adopt element handle from a different document|retrieve content because the page is navigating)/,
    title: 'the page navigated during a script',
    rootCause: 'The page navigated away while the test was running a script in it.',
    suggestions: ['Wait for the navigation with `page.waitForURL()` first, or use a locator.'],
    links: docs('navigations#waiting-for-navigation'),
  },
  {
    id: 'navigation-interrupted',
    category: 'frame',
    match: /interrupted by another (?:navigation|one)/,
    title: 'two navigations collided',
    rootCause: 'The page started another navigation before this one finished.',
    suggestions: ['Wait for the redirect of the step before with `page.waitForURL()`.'],
    links: docs('navigations#waiting-for-navigation'),
  },
];
