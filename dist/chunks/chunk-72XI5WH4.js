import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{createHash as s}from"node:crypto";var i=t=>`'sha256-${s("sha256").update(t).digest("base64")}'`;function o({script:t,style:e},n,r){let a=["default-src 'none'",`script-src ${i(t)}`,`style-src ${i(e)}`,"img-src data:","base-uri 'none'","form-action 'none'"];return`<!doctype html>
<html lang="${n}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${a.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Faultline</title>
<link rel="icon" href="data:,">
<style>${e}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
${r?`<script type="application/json" id="data">${r.replaceAll("<","\\u003c")}</script>`:""}
<script>${t}</script>
</body>
</html>
`}export{o as a};
