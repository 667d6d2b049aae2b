import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a,b}from"./chunk-D22NBAOB.js";import"./chunk-RGLXENOV.js";import"./chunk-DG3XOG2C.js";import"./chunk-BHW42SMU.js";import"./chunk-4LZCCKTW.js";import"./chunk-GO3VAGIS.js";import"./chunk-F5VZNCGN.js";export{a as renderMarkdown,b as renderProblem};
