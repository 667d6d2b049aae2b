import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var r=e=>e==="passes"||e==="stable";var i=e=>e.added.length>0?[e.start,e.start+e.added.length-1]:[Math.max(1,e.start-1),Math.max(1,e.start)],d=e=>e.message.split(`
`,1)[0]??"",n=/set(Timeout|Interval)|Math\.random|debounce|sleep|Promise\.(race|all)/;function l({removed:e,added:s}){let[t,a]=[e.join(`
`),s.join(`
`)];return n.test(a)&&!n.test(t)||t.split("await ").length>a.split("await ").length}export{r as a,i as b,d as c,l as d};
