import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var i="0.1.0";export{i as a};
