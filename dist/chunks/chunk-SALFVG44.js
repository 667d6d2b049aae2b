import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a as s,b as r}from"./chunk-4USDPHMV.js";var l=/(?!\n)[\p{Cc}\p{Cs}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu,c=n=>s(n).replace(/\r\n?|[\u0085\u2028\u2029]/g,`
`).replaceAll("	","  ").replace(l,""),g=(n,e)=>r(c(n.slice(0,e*8)).replace(/\s+/g," ").trim(),e),a=n=>n.replace(/\n{2,}/g,`
`).trim(),i=240;function m(n,e){let t=n.trimEnd().split(`
`);return(t.length>e?[...t.slice(0,e-1),`\u2026 ${t.length-e+1} more lines`]:t).map(p=>r(c(p.slice(0,i*8)).replaceAll(`
`," "),i).trimEnd())}var f=n=>n.replace(/^(\s*):(?=:)/,"$1: ").replace(/##(?=(?:vso)?\[)/gi,"## ");export{c as a,g as b,a as c,m as d,f as e};
