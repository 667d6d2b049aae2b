/** Links to pages of Playwright's documentation. */
export const docs = (...pages: string[]): string[] => pages.map((page) => `https://playwright.dev/docs/${page}`);
