import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a,b}from"./chunk-4GIHZ6P6.js";import"./chunk-JHPIESZB.js";import"./chunk-4USDPHMV.js";import"./chunk-F5VZNCGN.js";export{b as CommandModel,a as programOf};
