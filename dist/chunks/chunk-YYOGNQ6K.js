import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var n=e=>e==="passes"||e==="stable";export{n as a};
