import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{l as a,m as b}from"./chunk-2XU6KGPI.js";import"./chunk-ZHK6LJ6U.js";import"./chunk-P7NI4XZC.js";import"./chunk-XZARKZS7.js";import"./chunk-7D7ICTGX.js";import"./chunk-4USDPHMV.js";import"./chunk-ZY5CG6M7.js";import"./chunk-F5VZNCGN.js";export{b as LocalLab,a as subfolderOf};
