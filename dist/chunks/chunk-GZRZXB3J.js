import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{k as f}from"./chunk-KHPS4VSA.js";import{b as c,d as p}from"./chunk-SALFVG44.js";var g=e=>Array.from(new TextEncoder().encode(e),t=>`%${t.toString(16).toUpperCase().padStart(2,"0")}`).join(""),a=e=>e.replace(/[^\w./-]/gu,g),C=(e,t)=>e&&`${e}/commit/${a(t)}`;function E(e,t,n){let[{file:s},r]=[n,f(n)],i=/\.mdx?$/i.test(s)?"?plain=1":"",o=r.length>0?`#L${r.join("-L")}`:"";return e&&t&&`${e}/blob/${a(`${t}/${s}`)}${i}${o}`}var d=/[@#$]|:\/\/|www\.|gh-\d|:[\w+-]+:|\b[\da-f]{7,40}\b/i;function l(e){let t=e.replace(/`{2,}/g,n=>"'".repeat(n.length));return t.includes("`")?`\`\` ${t} \`\``:`\`${t}\``}var k=(e,t=200)=>l(c(e,t)||"(empty)"),$=e=>e.replace(/[\\`*_[\]<>&|~]/g,"\\$&"),x=/( |[\p{Script=Han}\u3001-\u3011\uff01-\uff1f]+)/u;function m(e){if(!d.test(e))return[{text:e,isCode:!1}];let[,t="",n="",s=""]=/^([("“]*)(.*?)([)"”.,;]{0,3})$/.exec(e)??[];return[{text:t,isCode:!1},{text:n,isCode:!0},{text:s,isCode:!1}]}function h(e,t){let n=c(e,t).split(/`([^`]+)`/).flatMap((r,i)=>{let o=i%2===1;return o||!d.test(r)?[{text:r,isCode:o}]:r.split(x).flatMap(m)}),s=[];for(let r of n.filter(({text:i})=>i!=="")){let i=s.at(-1);i?.isCode===r.isCode?i.text+=r.text:s.push(r)}return s}var w=(e,t=800)=>h(e,t).map(({text:n,isCode:s})=>s?l(n):$(n)).join("").replace(/^(\d+(?=[.)](?: |$))|(?=[-+=:]))/,"$1\\"),u=/`{20,}/g,B=e=>e.search(u)<0;function b(e,t){let n=t.join(`
`).replace(u,i=>"'".repeat(i.length)),s=(n.match(/`+/g)??[]).reduce((i,o)=>Math.max(i,o.length),2),r="`".repeat(s+1);return`${r}${e}
${n}
${r}`}var O=(e,t,n)=>b(e,p(t,n));function P(e,t){return!t||t.length>2e3||!/^https?:\/\/./.test(t)?e:`[${e}](${t.replace(/[^\w:/?#@!$&+,;=%.~-]/gu,g)})`}var N=e=>e.map(t=>`- ${t}`).join(`
`),M=(...e)=>e.filter(Boolean).join(`

`),T=(e,t)=>`<details><summary>${e}</summary>

${t}

</details>`;export{C as a,E as b,k as c,h as d,w as e,B as f,b as g,O as h,P as i,N as j,M as k,T as l};
