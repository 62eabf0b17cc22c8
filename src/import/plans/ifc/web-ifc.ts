// The IFC library with its WebAssembly, which a bundler would otherwise leave behind. It is built as a module of its own.
import { gunzipSync } from 'fflate';
import { IfcAPI } from 'web-ifc';
import { fromBase64 } from '../../../engine/core/numeric/base64.ts';
import { PACKED } from './wasm.generated.ts';

const SILENT = 6;

const address = URL.createObjectURL(new Blob([gunzipSync(fromBase64(PACKED)).slice()], { type: 'application/wasm' }));

export async function startWebIfc(): Promise<IfcAPI> {
  const api = new IfcAPI();
  await api.Init(() => address, true);
  api.SetLogLevel(SILENT);
  return api;
}
