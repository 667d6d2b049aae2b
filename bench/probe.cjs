// Preloaded into a measured process, to record its peak memory and which traces it opens.
const fs = require('node:fs');

const traces = new Set();
const { readFileSync } = fs;
fs.readFileSync = (path, options) => {
  if (String(path).endsWith('trace.zip')) traces.add(path);
  return readFileSync(path, options);
};

/** On Linux, `maxRSS` starts at the size of the parent that forked the process. */
function peakKilobytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
}

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  const usage = { megabytes: peakKilobytes() / 1024, cpu: (user + system) / 1e6, traces: traces.size };
  fs.writeFileSync(process.env.BENCH_USAGE_FILE, JSON.stringify(usage));
});
