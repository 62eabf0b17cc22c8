/** Bytes that go into text at once: few enough to be the arguments of a call, and a whole number of triples. */
const RUN = 3 * 4096;

/** Bytes as text, for embedded WebAssembly and for saved columns. */
export function toBase64(view: ArrayBufferView): string {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  const runs: string[] = [];
  for (let at = 0; at < bytes.length; at += RUN)
    runs.push(btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + RUN))));
  return runs.join('');
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}
