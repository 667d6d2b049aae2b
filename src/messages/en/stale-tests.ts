export const staleTests = {};
