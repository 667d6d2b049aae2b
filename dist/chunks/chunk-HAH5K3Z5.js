import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var e="github-actions[bot]";async function r(o){let n=(await o.graphql("query { viewer { login } }"))?.viewer?.login??e;return t=>t===n||t===`${n}[bot]`}export{r as a};
