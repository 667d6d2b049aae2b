import type { Pattern } from '../../domain/pattern.ts';
import { docs } from './docs.ts';

export const locatorErrors: readonly Pattern[] = [
  {
    id: 'strict-mode',
    category: 'selector',
    match: /strict mode violation/,
    title: 'a locator matches several elements',
    rootCause: 'The locator must match one element, and it matches several.',
    suggestions: [
      'If the extra element belongs on the page, narrow the locator with `exact: true`, a parent or `filter()`.',
    ],
    links: docs('locators#strictness'),
  },
  {
    id: 'invalid-selector',
    category: 'selector',
    match:
      /while parsing (?:css )?selector|is not a valid (?:selector|XPath expression)|Unknown engine "|Malformed selector|InvalidSelectorError|Error while parsing selector/,
    title: 'a selector is not valid',
    rootCause: 'The selector cannot be parsed.',
    suggestions: ['Correct the selector, or use `getByRole` or `getByTestId`.'],
    links: docs('locators', 'other-locators'),
    verdict: 'test-bug',
  },
  {
    id: 'wrong-element-kind',
    category: 'selector',
    match:
      /Element is not an? <(?:input|select)>|Not a checkbox or radio button|Node is not an (?:HTMLInputElement|<input>)|Input of type "\w+" cannot be filled|Cannot type text into input\[type=number\]|Non-multiple file input/,
    title: 'the element is of another kind',
    rootCause: 'The locator found an element that does not support this action.',
    suggestions: ['Point the locator at the control itself, or use the action that fits it.'],
    links: docs('input'),
  },
  {
    id: 'checkbox-unchanged',
    category: 'assertion',
    match: /Clicking the checkbox did not change its state/,
    title: 'a checkbox did not change',
    rootCause: 'The checkbox was clicked but kept its state.',
    suggestions: ['Check its handler. If it updates later, use `click()` and then `toBeChecked()`.'],
    links: docs('input#checkboxes-and-radio-buttons'),
  },
  {
    id: 'click-intercepted',
    category: 'selector',
    match: /intercepts pointer events/,
    title: 'another element covers the target',
    rootCause: 'The element is there, but another one lies over it and would take the click.',
    suggestions: [
      'Check whether the covering element should be there. If so, close it first or use `page.addLocatorHandler()`.',
    ],
    links: docs('actionability#receives-events', 'api/class-page#page-add-locator-handler'),
  },
  {
    id: 'option-missing',
    category: 'selector',
    match: /did not find some options/,
    title: 'an option is missing from a list',
    rootCause: 'The list was found, but it does not have the option that the test chooses.',
    suggestions: ["Compare the option's label and value with the list, and check the data that fills it."],
    links: docs('input#select-options'),
  },
  {
    id: 'element-detached',
    category: 'selector',
    match: /[Ee]lement (?:is not attached to|was detached from) the DOM/,
    title: 'the element was replaced',
    rootCause: 'The element was removed from the page while the test was acting on it.',
    suggestions: ['Use a locator instead of an element handle, and wait for the page to finish rendering.'],
    links: docs('locators', 'handles#locator-vs-elementhandle'),
  },
  {
    id: 'element-disabled',
    category: 'selector',
    match: /element is (?:not enabled|disabled|not editable)(?: - waiting\.\.\.)?$/m,
    title: 'the element stays disabled',
    rootCause: 'The element was found, but it never became enabled or editable.',
    suggestions: ['Check what should enable it: a valid form, loaded data or a right.'],
    links: docs('actionability#enabled'),
  },
  {
    id: 'element-hidden',
    category: 'selector',
    match:
      /[Ee]lement is (?:not visible|outside of the viewport)(?: - waiting\.\.\.)?$|^(?![\s\S]{0,200}expect[.(])[^\n]{0,40}\.waitFor\w{0,8}: [\s\S]{0,600}resolved to hidden/m,
    title: 'the element stays hidden',
    rootCause: 'The element is in the page, but it never became visible.',
    suggestions: ['Check what should reveal it, and that the locator does not match a hidden twin.'],
    links: docs('actionability#visible'),
  },
  {
    id: 'element-unstable',
    category: 'selector',
    match: /element is not stable/,
    title: 'the element keeps moving',
    rootCause: 'The element was found, but it never stopped moving.',
    suggestions: ['Turn off the animation in tests, or wait for it to end.'],
    links: docs('actionability#stable'),
  },
  {
    id: 'element-lingers',
    category: 'timeout',
    match: /waiting for [^\n]{1,400} to be (?:hidden|detached)$/m,
    title: 'an element does not go away',
    rootCause: 'The test waited for an element to go away, and it stayed.',
    suggestions: ['Check the request or step that should remove it.'],
    links: docs('api/class-locator#locator-wait-for'),
  },
  {
    id: 'frame-content-missing',
    category: 'frame',
    match:
      /^(?![\s\S]*(?:resolved to (?!(?:visible )?<i?frame)|[Ff]rame (?:was|has been|got) detached))[\s\S]*waiting for [^\n]{0,400}(?:frameLocator|\.contentFrame)\(/,
    title: 'an element in an iframe is not found',
    rootCause: 'The iframe did not load, or it does not hold the element.',
    suggestions: ["Check the iframe's selector and address, and the console for a refusal to embed it."],
    links: docs('frames', 'api/class-framelocator'),
  },
  {
    id: 'element-not-found',
    category: 'selector',
    // Old versions report a test timeout as "Target closed" on the action that was waiting.
    match:
      /element\(s\) not found|^(?![\s\S]*(?:resolved to|unexpected value))(?=[\s\S]*(?:[Tt]imeout (?:of )?\d+ms exceeded|Timed out \d+ms|expect[.(]|(?:Target|Page) closed\n=))[\s\S]*waiting for (?:locator\(|getBy[A-Z]|selector "|get_by_)|[Ff]ailed to find element matching selector|TestingLibraryElementError: Unable to find/,
    title: 'an element is not found',
    rootCause: 'The locator matched nothing for as long as the test waited.',
    suggestions: [
      'Compare the locator with the page at the time of the failure: the element is renamed, gone, or was never reached.',
    ],
    links: docs('locators', 'trace-viewer'),
  },
];
