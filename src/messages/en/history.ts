export const history = {
  noRunNearBase:
    "No recorded run is of the change's base or of a commit shortly before it, so history clears no failure. " +
    'Bring the branch up to date, and let the base branch run.',
  judgedByEarlierRun: (base: string, earlier: string) =>
    `The base, \`${base}\`, has no recorded result yet, so what already fails is judged by the earlier \`${earlier}\`.`,
};
