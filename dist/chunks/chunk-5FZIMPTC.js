import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{c as t}from"./chunk-4USDPHMV.js";import{a as o}from"./chunk-ZY5CG6M7.js";var r=["en","zh"];function f(a,n){let e=r.find(g=>g===(n||"en").toLowerCase().split(/[-_]/,1)[0]);if(e)return e;throw new o(`${a} cannot be ${t(n??"")}.`,`Use one of: ${r.join(", ")}.`)}export{r as a,f as b};
