import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a}from"./chunk-EMAA3MFY.js";import"./chunk-JHPIESZB.js";import"./chunk-LEMOPXYW.js";import"./chunk-ETK63GVV.js";import"./chunk-4USDPHMV.js";import"./chunk-F5VZNCGN.js";export{a as ServerModel};
