// JavaScript engines may differ in the last bit of these functions, and a crowd amplifies the last bit.
import { fromBase64 } from './base64.ts';
import { MATH } from './wasm.generated.ts';

type Unary = (x: number) => number;
type Exports = Record<'log' | 'exp' | 'sin' | 'cos', Unary> & { atan2: (y: number, x: number) => number };

const instantiate = (): Exports =>
  new WebAssembly.Instance(new WebAssembly.Module(fromBase64(MATH))).exports as Exports;

// A bundle that uses none of them leaves the WebAssembly out, as a report's page must.
const exported = /* @__PURE__ */ instantiate();
const take = <Name extends keyof Exports>(name: Name): Exports[Name] => exported[name];

export const log = /* @__PURE__ */ take('log');
export const exp = /* @__PURE__ */ take('exp');
export const sin = /* @__PURE__ */ take('sin');
export const cos = /* @__PURE__ */ take('cos');
export const atan2 = /* @__PURE__ */ take('atan2');

export const hypot = (x: number, y: number): number => Math.sqrt(x * x + y * y);

export const clamp = (value: number, low: number, high: number): number =>
  value < low ? low : value > high ? high : value;

/** Stands for infinity in saved state, which JSON must be able to carry. */
export const NEVER = Number.MAX_SAFE_INTEGER;
