import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var r=t=>t.added.length>0?[t.start,t.start+t.added.length-1]:[Math.max(1,t.start-1),Math.max(1,t.start)],i=t=>t.message.split(`
`,1)[0]??"",s=/set(Timeout|Interval)|Math\.random|debounce|sleep|Promise\.(race|all)/;function o({removed:t,added:n}){let[e,a]=[t.join(`
`),n.join(`
`)];return s.test(a)&&!s.test(e)||e.split("await ").length>a.split("await ").length}export{r as a,i as b,o as c};
