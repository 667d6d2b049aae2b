#!/usr/bin/env node
import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);
import{a as L}from"./chunks/chunk-U5YIQ3J6.js";import{a as D,b as N,c as P,d as W,e as H}from"./chunks/chunk-3N2GK5GP.js";import"./chunks/chunk-4NKFE6VO.js";import{b as O}from"./chunks/chunk-4QNVZJBW.js";import{a as k,b as C,c as _,e as U}from"./chunks/chunk-TVDTYPVF.js";import{a as I,b as F,c as S}from"./chunks/chunk-IZWWQEEB.js";import{a as f}from"./chunks/chunk-2INCCYIX.js";import"./chunks/chunk-5IR4QYWM.js";import"./chunks/chunk-JHPIESZB.js";import{a as M}from"./chunks/chunk-ICN2ZKI2.js";import"./chunks/chunk-5FXL7XU2.js";import"./chunks/chunk-5MU5ADTQ.js";import"./chunks/chunk-IODZE667.js";import{b as d}from"./chunks/chunk-SALFVG44.js";import"./chunks/chunk-TDSCNZFV.js";import"./chunks/chunk-PPH4PKY3.js";import"./chunks/chunk-H4CKG4I5.js";import"./chunks/chunk-TWHQ6Z7N.js";import"./chunks/chunk-3APAV2JY.js";import"./chunks/chunk-I4DPXIZJ.js";import"./chunks/chunk-YYOGNQ6K.js";import"./chunks/chunk-ORPJMJCK.js";import"./chunks/chunk-KU3AN5XC.js";import"./chunks/chunk-ELNT3DTN.js";import"./chunks/chunk-GJU675AA.js";import{e as c}from"./chunks/chunk-ZHK6LJ6U.js";import{a as R}from"./chunks/chunk-P7NI4XZC.js";import{b as x}from"./chunks/chunk-5FZIMPTC.js";import"./chunks/chunk-JHPIESZB.js";import"./chunks/chunk-XBWXWOMG.js";import"./chunks/chunk-DSNK2DA3.js";import"./chunks/chunk-MXZJXIAP.js";import"./chunks/chunk-WNOHGWF5.js";import"./chunks/chunk-PGGJU2XE.js";import"./chunks/chunk-XZARKZS7.js";import"./chunks/chunk-SQEXYI5Q.js";import"./chunks/chunk-KOH3QEQP.js";import"./chunks/chunk-ZOTO5RVC.js";import"./chunks/chunk-VDNNKIEM.js";import"./chunks/chunk-ZNMACU55.js";import"./chunks/chunk-4LZCCKTW.js";import"./chunks/chunk-F7AT2MHF.js";import"./chunks/chunk-BWB7UJB4.js";import"./chunks/chunk-5L6EE4KW.js";import"./chunks/chunk-7D7ICTGX.js";import"./chunks/chunk-4USDPHMV.js";import{a as s}from"./chunks/chunk-ZY5CG6M7.js";import"./chunks/chunk-F5VZNCGN.js";var z=["test-command","setup-command","working-directory","prove-timeout","prove-budget"];async function G(e,t){let{one:o,has:n}=e;if(!n("prove"))return;let r=o("test-command");if(!r)throw new s("--prove needs --test-command.",'Pass what you run the tests with, such as "npx playwright test".');if(!t||!o("base"))throw new s("--prove needs --base, to have something to compare with.",'Name the base branch, such as "origin/main".');let{LocalLab:a}=await import("./chunks/lab-3CS4NGOE.js");return new a({checkout:t,workingDirectory:o("working-directory")??o("repo")??".",testCommand:r,setupCommand:o("setup-command"),runMinutes:f("--prove-timeout",o("prove-timeout")),budgetMinutes:f("--prove-budget",o("prove-budget")),withheld:[]})}var j=["text","markdown","json","html","junit"];async function B(e,t,{toTerminal:o,screenshots:n,results:r=[]}){if(t==="json")return JSON.stringify(e,null,2);if(t==="junit")return(await import("./chunks/junit-YXGR2OMQ.js")).renderJunit(e,r);if(t==="markdown"){let{renderMarkdown:l}=await import("./chunks/markdown-I46JYBE6.js");return l(e,{headSha:e.change?.head},{maxBytes:65e3})}if(t==="html"){let[{renderHtml:l},u]=await Promise.all([import("./chunks/html-QFBKHLH4.js"),import("./chunks/report-LFDOBQW3.js")]);return l(u,e,n,{headSha:e.change?.head})}let{renderText:a}=await import("./chunks/text-DYF3B4V5.js"),i=process.env.FORCE_COLOR?process.env.FORCE_COLOR!=="0":o&&process.stdout.hasColors();return a(e,{color:i,width:Math.min(110,o&&process.stdout.columns||110)})}async function $(e){let t=O(e,["repo","base","head","baseline","history","config","format","output","fail-on","language",...z,...P],["pr-title","pr-body"],["prove","no-triage",...W]),{paths:o,all:n,one:r,choice:a}=t,[i,l,u]=[a("format",j),a("fail-on",I),r("output")],J=x("--language",r("language")??process.env.FAULTLINE_LANGUAGE),h=t.has("no-triage")||S(process.env.FAULTLINE_NO_TRIAGE),[g,Y,p,K]=await Promise.all([c(o),n("baseline").length>0?c(n("baseline")):[],D(t),N(r("config"))]),q={title:r("pr-title")??"",body:r("pr-body")??""},[w,y]=[r("history"),C()],E=w===void 0||h?void 0:await import("./chunks/history-folder-6NIOPNZY.js").then(({openHistory:Z})=>Z({folder:w,reports:g,repository:p,head:r("head")??"HEAD",secrets:y})),Q=await H(t,p?.root),b=new Map,T=i==="junit"?[]:void 0,A=await G(t,p?.root),m=await M({lab:A,consultant:Q,language:J,screenshots:b,results:T,plain:h,reports:g,baseline:Y,memory:E?.memory,repository:p,pullRequest:q,configFile:K,secrets:y,progress:k}).finally(()=>A?.close());await E?.save();let v=u===void 0&&process.stdout.isTTY===!0;(!v||i!=="text")&&_([...m.run.gaps,...m.notes]);let V=await B(m,i,{toTerminal:v,screenshots:b,results:T});return await U(`${V.trimEnd()}
`,u),F(m,l)?1:0}var X=`Faultline tells you whether a failed test run comes from your change, and from which line.

Usage
  faultline analyze PATH... [options]    Triage one run: report files, folders, zips or globs
  faultline fix --test-command CMD       Run the tests, repair what fails, and run them again
  faultline digest PATH... --output FILE Reduce a shard's report to a small file that analyze reads
  faultline history --history DIR        List flaky and long-failing tests, and recurring causes
  faultline mcp --root DIR               Serve the reports under DIR to an MCP host, over stdio
  faultline doctor                       Check the set-up and the model

Options of analyze
  --repo DIR          The checkout (default: the current one, if any)
  --base REF          The branch to compare with; without it no commit can be named
  --head REF          The commit that was tested (default: HEAD)
  --pr-title TEXT     What the change says it does, which tells a rename from a slip
  --pr-body TEXT
  --baseline PATH     A run of the base branch, as a report or a triage document; repeatable
  --history DIR       Use earlier runs and record this one; without --base it is the base branch's
  --config FILE       Error patterns and tags (default: .github/faultline.yml at head)
  --format FORMAT     text (default), markdown, json, html or junit
  --output FILE       Write the result there instead of to standard output
  --fail-on WHEN      never (default), change or any
  --language CODE     en (default) or zh
  --no-triage         List the failures with no verdicts

Experiments, with analyze
  --prove                  Re-run each cause's test, on the base too, and revert the suspect hunk
  --test-command CMD       What runs your tests, such as "npx playwright test"
  --setup-command CMD      Runs before each experiment, for a build or an install
  --working-directory DIR  Where the commands run (default: --repo, or the current folder)
  --prove-timeout MINUTES  For one run (default: 10)
  --prove-budget MINUTES   For all runs (default: 30)

Options of fix
  --test-command CMD        What runs your tests
  --agent-command CMD       A coding agent's CLI; it gets one cause on standard input
  --worker-model NAME       Passed on to the agent
  --max-attempts N          (default: 3)
  --worker-timeout MINUTES  For one worker (default: 15)
  --test-timeout MINUTES    For one run of the tests (default: 30)
  --allow-test-edits        Let a worker change a test whose cause is undecided; never a regression's
  --auto                    Ask nothing
  --resume, --fresh         Go on with an interrupted session, or discard it
  --dry-run                 Find the failures and print the plan; start no worker
  --debug                   Save each worker's prompt and output
  --repo, --base, --pr-title, --pr-body, --config, --setup-command, --working-directory: as for analyze

A model, with analyze, fix and doctor. Its key is FAULTLINE_LLM_API_KEY.
  --llm-base-url URL       An OpenAI-compatible server, with or without /v1
  --llm-model NAME
  --llm-command CMD        A local command instead: prompt on stdin, reply on stdout
  --llm-max-tokens N       Longest reply (default: 4096)
  --llm-temperature N      (default: 0.3)
  --llm-timeout SECONDS    For one call (default: 60)
  --llm-max-calls N        In one run (default: 20)
  --llm-prompt-size N      Most characters in a prompt (default: 11000)
  --llm-extra-body JSON    Further fields for each request
  --llm-images WHEN        Send screenshots: auto (default) or never
  --llm-agent              Let it read the repository for causes that the rules left undecided
  --llm-stream HOW         Show its replies live: auto (default), json or off

Options of doctor
  --repo DIR, --config FILE, --history DIR
  --format FORMAT     text (default) or json

Options of history
  --format FORMAT     text (default) or json
  --output FILE

  --help, --version

Exit codes: 0 done, 1 --fail-on matched, fix left failures or doctor is red, 2 bad input or usage.
`;var ee=2,te=3;async function oe([e,...t]){if([e,t[0],t.length===2?t[1]:void 0].some(n=>n==="--help"||n==="-h")||e==="help"||e==="--version")return process.stdout.write(e==="--version"?`${L}
`:X),0;if(e==="analyze")return $(t);if(e==="digest")return(await import("./chunks/digest-QDIGPRTK.js")).writeDigest(t);if(e==="history")return(await import("./chunks/history-XQGVSEQP.js")).showHistory(t);if(e==="fix")return(await import("./chunks/fix-34RXLM2E.js")).fix(t);if(e==="mcp")return(await import("./chunks/mcp-K4LLFQRH.js")).serveMcp(t);if(e==="doctor")return(await import("./chunks/doctor-4ATMF3KB.js")).doctor(t);throw new s(e?`There is no command "${e}".`:"No command was given.",'Run "faultline --help" for the commands.')}process.stdout.on("error",e=>{if(e.code!=="EPIPE")throw e});try{process.exitCode=await oe(process.argv.slice(2))}catch(e){let t=e instanceof R?new s(`git failed: ${e.message}.`,'Check the clone with "git fsck".'):e;t instanceof s?process.stderr.write(`faultline: ${d(t.problem,2e3)}
${d(t.remedy,2e3)}
`):console.error(`faultline: this is a bug in Faultline. Please report it with this stack:
`,e),process.exitCode=t instanceof s?ee:te}
