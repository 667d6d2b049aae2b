import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{createHash as e}from"node:crypto";var a=(s,t)=>e("sha256").update(s).digest("hex").slice(0,t);export{a};
