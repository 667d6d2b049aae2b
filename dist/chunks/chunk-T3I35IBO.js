import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var n=(e,...t)=>e.facts.filter(r=>t.includes(r.kind)),o=e=>e.test?.outcome==="flaky",a=({facts:e})=>e.some(({kind:t})=>t!=="console");var i=e=>e.links[0].strength>=2,d=e=>e.links[0].risk??1;export{n as a,o as b,a as c,i as d,d as e};
