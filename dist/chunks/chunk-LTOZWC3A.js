import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a as s,d as i}from"./chunk-SALFVG44.js";var o=14;function c({diff:e}){if(e==="")return[];let t=i(e,o);for(;t.length>1&&/^[-+]$/.test(t.at(-1)??"");)t.pop();let r=Math.min(...t.map(n=>/^[-+]( *)\S/.exec(n)?.[1]?.length??Number.POSITIVE_INFINITY));return t.map(n=>/^[-+]./.test(n)?`${n[0]} ${n.slice(1+r)}`:n)}var a=3;function f(e,t){if(Buffer.byteLength(e)>t)return;let r=e.replaceAll("	"," ");return s(r)===r?e.replace(/\n$/,"").split(`
`):void 0}export{c as a,a as b,f as c};
