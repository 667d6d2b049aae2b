import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a as r}from"./chunk-ZY5CG6M7.js";var e=1440;function o(t,n){if(n){if(Number(n)>0&&Number(n)<=e)return Number(n);throw new r(`${t} cannot be "${n}".`,`Give a number of minutes, above 0 and up to ${e}.`)}}export{o as a};
