import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a,b,c,d}from"./chunk-4ZKUPKAR.js";import"./chunk-4USDPHMV.js";import"./chunk-ZY5CG6M7.js";import"./chunk-F5VZNCGN.js";export{b as IncompleteSetup,a as choiceIn,c as endpointIn,d as modelUseIn};
