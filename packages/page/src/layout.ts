export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1c2128; --faint: #59636e; --line: #d8dee4; --over: #c8321e; --fine: #3b6fc4; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --card: #181d24; --text: #e3e8ee; --faint: #9aa5b1; --line: #323a45; --over: #ff7b6b; --fine: #6c9ff0; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1200px; padding: 24px; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 24px; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 17px; }
p { margin: 2px 0 10px; color: var(--faint); }
section { margin-top: 16px; padding: 16px 20px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
ul { margin: 6px 0 0; padding-left: 20px; }
code, pre { font: 13px/1.5 ui-monospace, monospace; }
code { color: var(--fine); }
pre { max-height: 400px; overflow: auto; white-space: pre-wrap; }
select { max-width: 100%; margin-left: 8px; font: 15px system-ui, sans-serif; }
#caps { display: grid; grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)); gap: 8px 24px; margin: 10px 0; font-size: 13px; }
#caps div div { height: 6px; background: var(--line); border-radius: 3px; overflow: hidden; }
#caps span { display: block; height: 100%; background: var(--fine); }
#caps .over { color: var(--over); }
#caps .over span { background: var(--over); }
button { margin-bottom: 8px; font: inherit; }
#treemap { height: 400px; }
#days { height: 220px; }
`;

export const BODY = `
<h1 id="project"></h1>
<p id="about"></p>
<noscript>The charts need JavaScript. <code>memfleet report</code> prints the same figures.</noscript>
<section id="advice" hidden><h2>What would help most</h2><ul id="moves"></ul></section>
<section>
  <h2>What each agent and subagent is given</h2>
  <p id="bars-note">Left: chars at each start. Right: how full its fullest cap or budget is. Click a bar to look inside.</p>
  <div id="bars"></div>
</section>
<section>
  <h2><label for="thread">Inside</label><select id="thread"></select></h2>
  <div id="caps"></div>
  <p id="treemap-note"></p>
  <button id="back" type="button" hidden>Show all channels</button>
  <div id="treemap"></div>
  <pre id="text" hidden></pre>
</section>
<section>
  <h2>Usage over time</h2>
  <p id="days-note"></p>
  <div id="days"></div>
</section>`;
