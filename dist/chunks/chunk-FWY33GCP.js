import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
function p(n,t){let e=new Map;for(let o of n){let r=t(o),s=e.get(r);s?s.push(o):e.set(r,[o])}return e}function u(n){let t=new Map;return e=>(t.has(e)||t.set(e,n(e)),t.get(e))}export{p as a,u as b};
