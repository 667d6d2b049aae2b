import { docs, type KnownError } from './known-error.ts';

export const frameErrors: readonly KnownError[] = [
  {
    id: 'embedding-refused',
    category: 'frame',
    match:
      /X-Frame-Options|frame-ancestors|Refused to (?:frame|display) |Framing .{1,300} violates|ERR_BLOCKED_BY_RESPONSE/i,
    links: docs('frames'),
  },
  {
    id: 'csp-blocked',
    category: 'network',
    match: /Content[- ]Security[- ]Policy|ERR_BLOCKED_BY_CSP/i,
    links: docs('api/class-testoptions#test-options-bypass-csp'),
  },
  {
    id: 'cross-origin-frame',
    category: 'frame',
    match: /Blocked a frame with origin|Permission denied to access property .{1,100} on cross-origin/,
    links: docs('frames'),
  },
  {
    id: 'frame-detached',
    category: 'frame',
    match: /[Ff]rame (?:was|has been|got|is) detached|[Aa]ttempted to use detached Frame/,
    links: docs('frames', 'api/class-framelocator'),
  },
  {
    id: 'not-a-frame',
    category: 'frame',
    match: /<iframe> was expected|Selector did not resolve to an iframe|[Ff]ailed to find frame for selector/,
    links: docs('api/class-framelocator'),
  },
  {
    id: 'context-destroyed',
    category: 'frame',
    match:
      /Execution context was destroyed|Cannot find context with specified id|Unable to (?:adopt element handle from a different document|retrieve content because the page is navigating)/,
    links: docs('navigations#waiting-for-navigation'),
  },
  {
    id: 'navigation-interrupted',
    category: 'frame',
    match: /interrupted by another (?:navigation|one)/,
    links: docs('navigations#waiting-for-navigation'),
  },
];
