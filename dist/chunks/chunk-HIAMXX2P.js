import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var o=e=>e==="flake"||e==="environment"||e==="infrastructure";function r({id:e,cases:[d,...n]},t){let s=a=>({...a,ruling:t,candidates:t.fromChange?a.candidates:[]});return{id:e,cases:[s(d),...n.map(s)]}}export{o as a,r as b};
