import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var t=e=>e==="passes"||e==="stable";export{t as a};
