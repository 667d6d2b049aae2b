import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{b as g,c}from"./chunk-P7NI4XZC.js";async function u(i,o){let e=await c(i,["ls-tree","-r","-l","-z","--full-tree",o]),r=new Map;for(let t of e.split("\0")){let[,s,a,n]=/^100\d{3} blob (\w+) +(\d+)\t(.+)$/s.exec(t)??[];s&&n&&r.set(n,{sha:s,size:Number(a)})}return r}async function f(i,o){let e=await g(i,["cat-file","--batch"],[...new Set(o)].map(t=>`${t}
`).join("")),r=new Map;for(let t=0;t<e.length;){let s=e.indexOf(`
`,t),[a="",,n]=e.toString("utf8",t,s).split(" ");t=s+1,n!==void 0&&(r.set(a,e.toString("utf8",t,t+Number(n))),t+=Number(n)+1)}return r}export{u as a,f as b};
