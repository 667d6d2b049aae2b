import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var a=({contentType:e,bytes:t})=>`data:${e};base64,${Buffer.from(t).toString("base64")}`;export{a};
