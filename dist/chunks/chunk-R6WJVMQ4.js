import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var n=e=>e.links[0].strength>=2,o=e=>e.links[0].risk??1;var s=(e,...t)=>e.facts.filter(r=>t.includes(r.kind)),i=e=>e.test?.outcome==="flaky",d=({facts:e})=>e.some(({kind:t})=>t!=="console");export{s as a,i as b,d as c,n as d,o as e};
