/** The markers of a JPEG's frame header: C0 to CF, but for three that mean something else. */
const isFrame = (marker: number): boolean => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

/** How many pixels a PNG or a JPEG says it has, without unpacking it. It is 0 for anything else. */
export function pixelsClaimed(bytes: Buffer): number {
  if (bytes.length >= 24 && bytes.toString('latin1', 12, 16) === 'IHDR')
    return bytes.readUInt32BE(16) * bytes.readUInt32BE(20);
  if (bytes[0] !== 0xff) return 0;
  for (let at = 2; at + 9 <= bytes.length && bytes[at] === 0xff;) {
    if (isFrame(bytes[at + 1])) return bytes.readUInt16BE(at + 5) * bytes.readUInt16BE(at + 7);
    // Any number of bytes of FF may pad a marker.
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return 0;
}
