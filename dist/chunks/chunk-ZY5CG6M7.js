import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var t=class extends Error{problem;remedy;constructor(r,s){super(`${r} ${s}`),this.name="UserError",this.problem=r,this.remedy=s}};export{t as a};
