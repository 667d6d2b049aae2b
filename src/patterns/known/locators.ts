import { docs, type KnownError } from './known-error.ts';

export const locatorErrors: readonly KnownError[] = [
  {
    id: 'strict-mode',
    category: 'selector',
    match: /strict mode violation/,
    links: docs('locators#strictness'),
  },
  {
    id: 'invalid-selector',
    category: 'selector',
    match:
      /while parsing (?:css )?selector|is not a valid (?:selector|XPath expression)|Unknown engine "|Malformed selector|InvalidSelectorError|Error while parsing selector/,
    links: docs('locators', 'other-locators'),
    verdict: 'test-bug',
  },
  {
    id: 'wrong-element-kind',
    category: 'selector',
    match:
      /Element is not an? <(?:input|select)>|Not a checkbox or radio button|Node is not an (?:HTMLInputElement|<input>)|Input of type "\w+" cannot be filled|Cannot type text into input\[type=number\]|Non-multiple file input/,
    links: docs('input'),
  },
  {
    id: 'checkbox-unchanged',
    category: 'assertion',
    match: /Clicking the checkbox did not change its state/,
    links: docs('input#checkboxes-and-radio-buttons'),
  },
  {
    id: 'click-intercepted',
    category: 'selector',
    match: /intercepts pointer events/,
    links: docs('actionability#receives-events', 'api/class-page#page-add-locator-handler'),
  },
  {
    id: 'option-missing',
    category: 'selector',
    match: /did not find some options/,
    links: docs('input#select-options'),
  },
  {
    id: 'element-detached',
    category: 'selector',
    match: /[Ee]lement (?:is not attached to|was detached from) the DOM/,
    links: docs('locators', 'handles#locator-vs-elementhandle'),
  },
  {
    id: 'element-disabled',
    category: 'selector',
    match: /element is (?:not enabled|disabled|not editable)(?: - waiting\.\.\.)?$/m,
    links: docs('actionability#enabled'),
  },
  {
    id: 'element-hidden',
    category: 'selector',
    match:
      /[Ee]lement is (?:not visible|outside of the viewport)(?: - waiting\.\.\.)?$|^(?![\s\S]{0,200}expect[.(])[^\n]{0,40}\.waitFor\w{0,8}: [\s\S]{0,600}resolved to hidden/m,
    links: docs('actionability#visible'),
  },
  {
    id: 'element-unstable',
    category: 'selector',
    match: /element is not stable/,
    links: docs('actionability#stable'),
  },
  {
    id: 'element-lingers',
    category: 'timeout',
    match: /waiting for [^\n]{1,400} to be (?:hidden|detached)$/m,
    links: docs('api/class-locator#locator-wait-for'),
  },
  {
    id: 'frame-content-missing',
    category: 'frame',
    match:
      /^(?![\s\S]*(?:resolved to (?!(?:visible )?<i?frame)|[Ff]rame (?:was|has been|got) detached))[\s\S]*waiting for [^\n]{0,400}(?:frameLocator|\.contentFrame)\(/,
    links: docs('frames', 'api/class-framelocator'),
  },
  {
    id: 'element-not-found',
    category: 'selector',
    // Old versions report a test timeout as "Target closed" on the action that was waiting.
    match:
      /element\(s\) not found|^(?![\s\S]*(?:resolved to|unexpected value))(?=[\s\S]*(?:[Tt]imeout (?:of )?\d+ms exceeded|Timed out \d+ms|expect[.(]|(?:Target|Page) closed\n=))[\s\S]*waiting for (?:locator\(|getBy[A-Z]|selector "|get_by_)|[Ff]ailed to find element matching selector|TestingLibraryElementError: Unable to find/,
    links: docs('locators', 'trace-viewer'),
  },
];
