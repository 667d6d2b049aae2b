import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{gunzipSync as r,gzipSync as i}from"node:zlib";var u=n=>i(n);function g(n,t){try{return r(n,{maxOutputLength:t}).toString()}catch{return}}export{u as a,g as b};
