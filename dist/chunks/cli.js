"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./minutes-bC_-jB6O.js");let t=require("node:timers/promises"),n=require("node:util"),r=require("node:fs/promises"),i=require("node:path");var a=`0.1.0`;const o=`Run "faultline --help" for the options.`;function s(t,r,i=[],a=[]){let s=Object.fromEntries([...r,...i,...a].map(e=>[e,{type:a.includes(e)?`boolean`:`string`}])),{tokens:c,positionals:l}=(0,n.parseArgs)({args:t,options:s,strict:!1,tokens:!0}),u=c.filter(e=>e.kind===`option`);for(let{name:t,rawName:n,value:r,inlineValue:c}of u){if(!Object.hasOwn(s,t))throw new e.Xt(`There is no option ${n}.`,o);if(a.includes(t)&&r!==void 0)throw new e.Xt(`${n} takes no value.`,o);if((i.includes(t)?r===void 0:!r||!c&&r.startsWith(`--`))&&!a.includes(t))throw new e.Xt(`${n} needs a value.`,o)}let d=e=>u.filter(({name:t})=>t===e).map(({value:e})=>e??``),f=e=>d(e).at(-1);return{paths:l,all:d,one:f,has:e=>d(e).length>0,choice(t,n){let r=f(t)??n[0],i=n.find(e=>e===r.toLowerCase());if(!i)throw new e.Xt(`--${t} cannot be "${r}".`,`Use one of: ${n.join(`, `)}.`);return i}}}function c(...t){let n=s(...t);if(n.paths.length>0)return n;throw new e.Xt(`No report was given.`,`Pass a report file, folder, zip or glob, such as "playwright-report".`)}const l=[`--raw`,`--patch`,`-z`,`--unified=3`,`--find-renames`,`--diff-algorithm=myers`,`--inter-hunk-context=0`,`--no-color`,`--no-ext-diff`,`--no-textconv`,`--no-relative`,`--ignore-submodules=all`],u={A:`added`,C:`added`,D:`removed`,R:`renamed`};function d(e){let t=e.indexOf(`\0\0`);if(t<0)return[];let n=e.slice(e.indexOf(`:`),t).split(`\0`),r=e.slice(t+2).split(/^diff --git /m).slice(1),i=[];for(let e=0,t=0;e<n.length;t++){let a=n[e++]?.split(` `)[4]?.[0]??`M`,o=a===`R`||a===`C`?n[e++]:void 0;a===`T`&&t++;let s=r[t]??``,c=s.indexOf(`
@@ `),l=c<0?``:s.length>512e3?void 0:s.slice(c+1);i.push({path:n[e++]??``,previousPath:o,status:u[a]??`modified`,patch:l})}return i}const f=[`log`,`--no-show-signature`,`--format=%x01%x02%H %an%n%B%x03`],p=/^\w(?!.*\.\.)[\w./~-]*(?<!\.)$/;function m(e){return e.split(``).slice(1).map(e=>{let[t,n,r]=[e.indexOf(` `),e.indexOf(`
`),e.indexOf(``)];return{commit:{sha:e.slice(0,t),author:e.slice(t+1,n)||void 0,message:e.slice(n,r).trim()},rest:e.slice(r+1)}})}async function h(t,n){try{return(await e.Jt(t,n)).trim()}catch(t){if(t instanceof e.qt)return;throw t}}async function g(t,n,r){let i=await h(t,[`rev-parse`,`--verify`,`--end-of-options`,`${r}^{commit}`]);if(i)return i;throw new e.Xt(`${n} "${r}" is not a commit in ${t}.`,`Check the name, or fetch it first with "git fetch origin <branch>".`)}var _=class t{#e;#t;#n;#r;#i;constructor(e,t,n){this.#e=e,this.#t=t,this.#n=n}static async rootOf(e){return(await h(e,[`rev-parse`,`--show-toplevel`,`HEAD`]))?.split(`
`)[0]}static async openAround(e,{base:n,head:r=`HEAD`}){if(![r,n??r].every(e=>p.test(e)))return;let i=n===void 0?[]:[`${n}...${r}`],[a,,o,...s]=(await h(e,[`rev-parse`,`--show-toplevel`,`HEAD`,`${r}^{commit}`,...i,`--`]))?.split(`
`)??[],[c,...l]=s.filter(e=>e.startsWith(`^`)).map(e=>e.slice(1));return a&&o&&l.length===0&&(c!==void 0||n===void 0)?new t(a,o,c):void 0}static async open(n,r){let i=r.head??`HEAD`,[a,o]=await Promise.all([g(n,`--head`,i),r.base===void 0?void 0:h(n,[`merge-base`,`--end-of-options`,r.base,i])]);if(r.base!==void 0&&!o)throw await g(n,`--base`,r.base),new e.Xt(`--base "${r.base}" and "${i}" share no history in ${n}.`,`In a shallow clone, run "git fetch --unshallow" first.`);return new t(n,a,o)}get root(){return this.#e}change(){return this.#i??=this.#a(),this.#i}async#a(){let[t,n]=[this.#n,this.#t];if(t===void 0)return;let[r,i]=await Promise.all([e.Jt(this.#e,[...f,`--reverse`,`--topo-order`,`${t}..${n}`,`--`]),e.Jt(this.#e,[`diff`,...l,t,n,`--`])]);return{base:t,head:n,commits:m(r).map(({commit:e})=>e),files:d(i)}}#o(){return this.#r??=e.n(this.#e,this.#t),this.#r}async listFiles(){return[...(await this.#o()).keys()]}async readFiles(t){let n=await this.#o(),r=t.flatMap(e=>{let t=n.get(e);return t&&t.size<=524288?[{path:e,sha:t.sha}]:[]});if(r.length===0)return new Map;let i=await e.r(this.#e,r.map(({sha:e})=>e));return new Map(r.filter(({sha:e})=>i.has(e)).map(({path:e,sha:t})=>[e,i.get(t)??``]))}async commitPatches(t){let n=await this.change();if(!n)return[];let r=n.commits.length>50?t.slice(0,200):[],i=`${n.base}..${n.head}`;return m(await e.Jt(this.#e,[...f,...l,`--reverse`,`--topo-order`,`--no-merges`,i,`--`,...r])).map(({commit:e,rest:t})=>({commit:e,files:d(t)}))}async lastCommitTouching(t){let n=this.#n??this.#t,[r,i]=await Promise.all([e.Jt(this.#e,[`rev-list`,`--max-count=200`,n,`--`]),e.Jt(this.#e,[...f,`--max-count=1`,`--no-merges`,`--name-only`,`-z`,n,`--`,...t])]),[a]=m(i),o=a?.rest.split(`\0`).map(e=>e.replace(/^\n/,``)),s=t.find(e=>o?.includes(e));return a&&s&&r.includes(a.commit.sha)?{commit:a.commit,file:s}:void 0}};async function v({one:t}){let[n,r,i]=[t(`repo`),t(`base`),t(`head`)],a=(n??r??i)!==void 0,o=a&&await _.openAround(n??`.`,{base:r,head:i});if(o)return o;let s=await _.rootOf(n??`.`).catch(e=>a?Promise.reject(e):void 0);if(s)return _.open(s,{base:r,head:i});if(a)throw new e.Xt(`${n?`--repo "${n}"`:`The current folder`} is not a git repository with a commit.`,`Point --repo at the checkout that was tested.`)}async function y(t){try{return t===void 0?void 0:{name:t,bytes:await(0,r.readFile)(t)}}catch(n){throw new e.Xt(`--config "${t}" cannot be read (${n.code}).`,`Check the path.`)}}const b=[`test-command`,`setup-command`,`working-directory`,`prove-timeout`,`prove-budget`];async function x(t,n){let{one:r,has:i}=t;if(!i(`prove`))return;let a=r(`test-command`);if(!a)throw new e.Xt(`--prove needs --test-command.`,`Pass what you run the tests with, such as "npx playwright test".`);if(!n||!r(`base`))throw new e.Xt(`--prove needs --base, to have something to compare with.`,`Name the base branch, such as "origin/main".`);let{LocalLab:o}=await Promise.resolve().then(()=>require("./lab-DqPVzmbe.js"));return new o({checkout:n,workingDirectory:r(`working-directory`)??r(`repo`)??`.`,testCommand:a,setupCommand:r(`setup-command`),runMinutes:e.t(`--prove-timeout`,r(`prove-timeout`)),budgetMinutes:e.t(`--prove-budget`,r(`prove-budget`)),withheld:[]})}const S=[`llm-base-url`,`llm-model`,`llm-command`,`llm-max-tokens`,`llm-temperature`,`llm-timeout`,`llm-max-calls`,`llm-prompt-size`,`llm-extra-body`,`llm-images`,`llm-stream`],C=[`llm-agent`];async function w(e,t){let{FAULTLINE_LLM_BASE_URL:n,FAULTLINE_LLM_MODEL:r,FAULTLINE_LLM_COMMAND:i}=process.env;if(n||r||i||[...S,...C].some(e.has))return(await Promise.resolve().then(()=>require("./open-BWZ0cziD.js"))).openNamedModel(e,t)}const T=[`text`,`markdown`,`json`,`html`,`junit`];async function E(e,t,{toTerminal:n,screenshots:r,results:i=[]}){if(t===`json`)return JSON.stringify(e,null,2);if(t===`junit`)return(await Promise.resolve().then(()=>require("./junit-DNMBEwZr.js"))).renderJunit(e,i);if(t===`markdown`){let{renderMarkdown:t}=await Promise.resolve().then(()=>require("./markdown-DtR2tvQc.js")).then(e=>e.t);return t(e,{headSha:e.change?.head},{maxBytes:65e3})}if(t===`html`){let[{renderHtml:t},n]=await Promise.all([Promise.resolve().then(()=>require("./html-ZqxlA8ky.js")),Promise.resolve().then(()=>require("./_explorer_report-gic9TEjV.js"))]);return t(n,e,r,{headSha:e.change?.head})}let{renderText:a}=await Promise.resolve().then(()=>require("./text-D7MYt-M5.js"));return a(e,{color:process.env.FORCE_COLOR?process.env.FORCE_COLOR!==`0`:n&&process.stdout.hasColors(),width:Math.min(110,n&&process.stdout.columns||110)})}const D=`\r\x1B[K`,O=/TOKEN|SECRET|PASSWORD|PASSWD|API_?KEY|PRIVATE_KEY/i,k={async stage(e,t){if(!process.stderr.isTTY)return t();process.stderr.write(`${D}${e}\u2026`);try{return await t()}finally{process.stderr.write(D)}}},A=()=>Object.entries(process.env).flatMap(([e,t=``])=>O.test(e)&&t.length>=8?[t]:[]);function j(t){for(let n of t)process.stderr.write(`faultline: warning: ${e.Rt(n,2e3)}
`)}async function M(t,n){try{await(0,r.mkdir)((0,i.dirname)(n),{recursive:!0}),await(0,r.writeFile)(n,t)}catch(t){throw new e.Xt(`--output "${n}" cannot be written (${t.code}).`,`Name a file in a folder that you can write to.`)}}async function N(t,n){if(n===void 0)return void process.stdout.write(t);await M(t,n).catch(({problem:n,remedy:r})=>{throw process.stdout.write(t),new e.Xt(`${n} The result went to standard output.`,r)})}async function P(n){let r=c(n,[`repo`,`base`,`head`,`baseline`,`history`,`config`,`format`,`output`,`fail-on`,`language`,...b,...S],[`pr-title`,`pr-body`],[`prove`,`no-triage`,...C]),{paths:i,all:a,one:o,choice:s}=r,[l,u,d]=[s(`format`,T),s(`fail-on`,e.wt),o(`output`)],f=e.Ct(`--language`,o(`language`)??process.env.FAULTLINE_LANGUAGE),p=r.has(`no-triage`)||e.xt(process.env.FAULTLINE_NO_TRIAGE),[m,h,g,_]=await Promise.all([e.Et(i),a(`baseline`).length>0?e.Et(a(`baseline`)):[],v(r),y(o(`config`))]),D={title:o(`pr-title`)??``,body:o(`pr-body`)??``},[O,M]=[o(`history`),A()],P=O===void 0||p?void 0:await Promise.resolve().then(()=>require("./history-folder-gWBRnCMG.js")).then(e=>e.t).then(({openHistory:e})=>e({folder:O,reports:m,repository:g,head:o(`head`)??`HEAD`,secrets:M})),F=await w(r,g?.root),I=new Map,L=l===`junit`?[]:void 0,R=await x(r,g?.root),z=await e.a({lab:R,consultant:F,language:f,screenshots:I,results:L,plain:p,reports:m,baseline:h,memory:P?.memory,repository:g,pullRequest:D,configFile:_,secrets:M,progress:k,pause:t.setImmediate}).finally(()=>R?.close());await P?.save();let B=d===void 0&&process.stdout.isTTY===!0;return B&&l===`text`||j([...z.run.gaps,...z.notes]),await N(`${(await E(z,l,{toTerminal:B,screenshots:I,results:L})).trimEnd()}
`,d),+!!e.Tt(z,u)}process.exitCode=3,process.stdout.on(`error`,e=>{if(e.code!==`EPIPE`)throw e}),async function([t,...n]){if([t,n[0],n.length===2?n[1]:void 0].some(e=>e===`--help`||e===`-h`)||t===`help`||t===`--version`)return process.stdout.write(t===`--version`?`${a}
`:`Faultline tells you whether a failed test run comes from your change, and from which line.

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
`),0;if(t===`analyze`)return P(n);if(t===`digest`)return(await Promise.resolve().then(()=>require("./digest-CFw3D6jr.js"))).writeDigest(n);if(t===`history`)return(await Promise.resolve().then(()=>require("./history-CR9DSvQK.js"))).showHistory(n);if(t===`fix`)return(await Promise.resolve().then(()=>require("./fix-Y3IV7haP.js"))).fix(n);if(t===`mcp`)return(await Promise.resolve().then(()=>require("./mcp-TlcKXXML.js"))).serveMcp(n);if(t===`doctor`)return(await Promise.resolve().then(()=>require("./doctor-BuiaeMRp.js"))).doctor(n);throw new e.Xt(t?`There is no command "${t}".`:`No command was given.`,`Run "faultline --help" for the commands.`)}(process.argv.slice(2)).catch(function(t){let n=t instanceof e.qt?new e.Xt(`git failed: ${t.message}.`,`Check the clone with "git fsck".`):t;return n instanceof e.Xt?process.stderr.write(`faultline: ${e.Rt(n.problem,2e3)}
${e.Rt(n.remedy,2e3)}
`):console.error(`faultline: this is a bug in Faultline. Please report it with this stack:
`,t),n instanceof e.Xt?2:3}).then(e=>{process.exitCode=e}),exports.a=j,exports.c=v,exports.d=c,exports.f=s,exports.i=A,exports.l=y,exports.n=k,exports.o=S,Object.defineProperty(exports,"p",{enumerable:!0,get:function(){return a}}),exports.r=M,exports.s=C,exports.t=N,exports.u=_;