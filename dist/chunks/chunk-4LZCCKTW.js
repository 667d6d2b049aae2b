import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
var t=["regression","drift","test-bug","data","flake","environment","infrastructure","unknown"],e=["timeout","selector","assertion","network","frame","auth","unknown"];export{t as a,e as b};
