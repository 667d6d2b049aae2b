import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var n=t=>t.added.length>0?[t.start,t.start+t.added.length-1]:[Math.max(1,t.start-1),Math.max(1,t.start)],i=t=>t.message.split(`
`,1)[0]??"",r=/set(Timeout|Interval)|Math\.random|debounce|sleep|Promise\.(race|all)/;function o({removed:t,added:s}){let[e,a]=[t.join(`
`),s.join(`
`)];return r.test(a)&&!r.test(e)||e.split("await ").length>a.split("await ").length}export{n as a,i as b,o as c};
