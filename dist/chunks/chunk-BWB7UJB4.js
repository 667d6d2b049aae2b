import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var t=e=>[e.file,...e.suite,e.title,e.project].join("\0");export{t as a};
