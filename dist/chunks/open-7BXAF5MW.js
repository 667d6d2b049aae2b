import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a}from"./chunk-5PL3J3S6.js";import"./chunk-4ZKUPKAR.js";import"./chunk-GJU675AA.js";import"./chunk-4USDPHMV.js";import"./chunk-ZY5CG6M7.js";import"./chunk-F5VZNCGN.js";export{a as openModel};
