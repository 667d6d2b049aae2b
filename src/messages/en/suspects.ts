export const suspects = {};
