import { DARK, FONT, LIGHT, type Palette } from '../render/palette.ts';

const variables = (palette: Palette): string =>
  Object.entries(palette)
    .flatMap(([name, value]) =>
      Array.isArray(value)
        ? [[name, value.join()], ...value.map((colour, i) => [`${name}-${i}`, colour])]
        : [[name, value]],
    )
    .map(([name, value]) => `--${name}: ${value};`)
    .join(' ');

export const STYLE = `
:root { color-scheme: light dark; ${variables(LIGHT)} }
@media screen and (prefers-color-scheme: dark) { :root { ${variables(DARK)} } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.45 ${FONT}; }
main { max-width: 1188px; margin: 0 auto; padding: 28px 24px; display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr); }
h1 { margin: 0; font-size: 28px; line-height: 1.2; letter-spacing: -0.02em; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 16px; }
h3 { margin: 20px 0 4px; font-size: 14px; color: var(--measure); overflow-wrap: anywhere; }
p { margin: 2px 0 0; color: var(--muted); }
footer { color: var(--muted); font-size: 12px; text-align: center; }
section, .figures div { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; }
section { padding: 18px 20px; min-width: 0; }
section > p { margin-bottom: 12px; }
svg { display: block; width: 100%; height: auto; color: var(--muted); }
.pair > *, .trio > * { overflow-x: auto; }
:only-child:is(.pair > *, .trio > *) > svg { min-width: 720px; }
.pair, .trio { display: grid; gap: 16px; }
.pair { grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); }
.even { align-items: start; grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)); }
.trio { grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); }

.figures { display: grid; gap: 12px; margin: 0; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); }
.figures div { padding: 12px 16px; }
dt { color: var(--muted); font-size: 13px; }
dd { margin: 0; font-size: 22px; font-weight: 600; letter-spacing: -0.02em; white-space: nowrap; }

#inside { border: 2px solid #d1342f; }
#inside h2 { font-size: 22px; color: light-dark(#b3211c, #ff8a84); }
#inside tr > :last-child { width: 60%; padding-left: 28px; text-align: left; white-space: normal; }

#day svg { min-width: 720px; }
.diaries { display: flex; flex-wrap: wrap; gap: 6px 18px; margin-top: 12px; }
.diaries summary { cursor: pointer; color: var(--accent); }
.diaries [open] { flex-basis: 100%; min-width: 0; }
.diaries tr > :not(:last-child) { text-align: left; }

.row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 14px; }
.push { margin-left: auto; }
button, select { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--rule); border-radius: 8px; height: 32px; padding: 0 10px; cursor: pointer; max-width: 240px; }
button:hover, select:hover { border-color: var(--muted); }
label { cursor: pointer; white-space: nowrap; }
input { accent-color: var(--accent); }
:focus-visible, label:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
.choice { display: inline-flex; padding: 3px; border-radius: 9px; background: var(--page); }
.choice label { padding: 3px 14px; border-radius: 7px; color: var(--muted); font-weight: 500; }
.choice label:has(:checked) { background: var(--card); color: var(--ink); box-shadow: 0 0 0 1px var(--rule), 0 1px 2px #0002; }
.choice input, .key input { position: absolute; opacity: 0; pointer-events: none; }
.zoom { display: inline-flex; gap: 4px; }
.key { font-size: 13px; }
.key::before { content: ''; display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 50%; background: var(--colour); }
label.key:not(:has(:checked)) { opacity: 0.45; text-decoration: line-through; }
.ramp { width: 240px; font-size: 11px; color: var(--muted); display: flex; justify-content: space-between; padding-top: 11px; background: linear-gradient(to right, var(--heat)) top / 100% 9px no-repeat; }
.legend { min-height: 34px; margin-top: 10px; font-size: 13px; }
.legend p { margin: 0; }
.stage { position: relative; }
canvas { display: block; width: 100%; }
canvas.zoomed { cursor: grab; touch-action: none; }
#pointed { position: absolute; right: 0; bottom: 0; padding: 0 4px; font-size: 12px; color: var(--muted); background: var(--card); pointer-events: none; }
#plan:not([data-layer=traces]) .for-traces, #plan:not([data-layer=density]) .for-density, #plan:not([data-layer=replay]) .for-replay,
#plan[data-layer=density] .for-age, #plan[data-layer=replay][data-colour=activity] .for-age,
#plan:not([data-layer=replay][data-colour=activity]) .for-activity, [hidden] { display: none; }
.player { border-top: 1px solid var(--rule); margin-top: 8px; padding-top: 12px; }
#scrubber { flex: 1; min-width: 120px; }
#clock { min-width: 3em; font-variant-numeric: tabular-nums; text-align: right; }
#play { width: 36px; height: 36px; padding: 0; border: 0; border-radius: 50%; background: var(--accent); }
#play::before { content: ''; display: block; width: 14px; height: 14px; margin: auto; background: var(--card); clip-path: polygon(15% 0, 100% 50%, 15% 100%); }
#play[aria-label=Pause]::before { clip-path: polygon(10% 0, 40% 0, 40% 100%, 60% 100%, 60% 0, 90% 0, 90% 100%, 10% 100%); }

.maps { display: grid; gap: 14px; margin-top: 12px; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); }
.maps figure { margin: 0; break-inside: avoid; }
.maps svg { max-height: 520px; }
figcaption { font-weight: 600; overflow-wrap: anywhere; }
.line { stroke: var(--wall); stroke-width: 1px; vector-effect: non-scaling-stroke; }
.map > .row { margin-bottom: 2px; font-size: 13px; }
pre { margin: 14px 0 0; font-size: 11px; white-space: pre-wrap; overflow-wrap: anywhere; }
.note { margin: 12px 0 0; font-size: 12px; }
summary { cursor: pointer; color: var(--muted); font-size: 13px; }
.scroll { overflow-x: auto; }
.scroll ~ .scroll { margin-top: 24px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 7px 0 7px 18px; text-align: right; white-space: nowrap; border-top: 1px solid var(--rule); }
thead th { border: 0; color: var(--muted); font-size: 12px; font-weight: 500; }
tr > :first-child { padding-left: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 7em; }
tbody th { font-weight: 600; }
tbody th small { font-weight: 400; font-size: 13px; color: var(--muted); margin-left: 6px; }
tr.part > * { border: 0; padding-top: 0; padding-bottom: 5px; color: var(--muted); font-weight: 400; font-size: 13px; }
tr.part > :first-child { padding-left: 14px; }
td.bar { width: 38%; min-width: 90px; }
.bar div { height: 12px; border-radius: 0 3px 3px 0; background: var(--activities-3); }
.part .bar div { height: 6px; opacity: 0.55; }
@media (max-width: 600px) { main { padding: 16px 10px; } section { padding: 14px 12px; } }
@media print {
  :root { color-scheme: light; print-color-adjust: exact; }
  body { background: none; font-size: 11px; }
  main { display: block; padding: 0; }
  main > * { margin-bottom: 12px; }
  section { border: 0; padding: 0; }
  h2, section > p { break-after: avoid; }
  tr, svg, img, canvas, .figures { break-inside: avoid; }
  th, td { padding-block: 3px; }
  .scroll { overflow: visible; }
  .maps { grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); }
  .player, .zoom, button, select { display: none; }
}
`;
