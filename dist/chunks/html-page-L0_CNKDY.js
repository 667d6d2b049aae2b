"use strict";let e=require("node:crypto");const t=t=>`'sha256-${(0,e.createHash)(`sha256`).update(t).digest(`base64`)}'`;function n({script:e,style:n},r,i){return`<!doctype html>
<html lang="${r}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${[`default-src 'none'`,`script-src ${t(e)}`,`style-src ${t(n)}`,`img-src data:`,`base-uri 'none'`,`form-action 'none'`].join(`; `)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Faultline</title>
<link rel="icon" href="data:,">
<style>${n}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
${i?`<script type="application/json" id="data">${i.replaceAll(`<`,`\\u003c`)}<\/script>`:``}
<script>${e}<\/script>
</body>
</html>
`}Object.defineProperty(exports,"t",{enumerable:!0,get:function(){return n}});