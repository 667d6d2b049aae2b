import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
function V(e,K){let t=new Map;for(let o of e){let n=K(o),s=t.get(n);s?s.push(o):t.set(n,[o])}return t}var p=e=>r(new Map,e),a=e=>r(new WeakMap,e),r=(e,K)=>t=>{let o=e.get(t);if(o!==void 0||e.has(t))return o;let n=K(t);return e.set(t,n),n};export{V as a,p as b,a as c};
