// An IFC file's text, checked before the library reads it, since that passes over damage in silence.
import { unzipSync } from 'fflate';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import { decodeText } from '../../../text/decode.ts';
import type { Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';

const [QUOTE, HASH, OPEN, CLOSE, END, EQUALS, SLASH, STAR, NEWLINE, ZERO] = Array.from("'#();=/*\n0", (letter) =>
  letter.charCodeAt(0),
);

/** Entities that say nothing of shapes or places, so that the model can be read though they are broken. */
const DISPENSABLE = /^IFC(REL|OWNER|PERSON|PRESENTATION)|PROPERT|QUANTIT|STYLE|MATERIAL|CLASSIFICATION/;

const ASCII = new TextDecoder();
const decoded = (bytes: Uint8Array): string => ASCII.decode(bytes);

/** The library garbles the whole of a name that is not UTF-8. */
function wellFormed(bytes: Uint8Array, file: PlanFile, brief: Brief): Uint8Array {
  const text = decodeText(bytes, file.name, 'utf-8');
  if (text.includes('\uFFFD'))
    brief.note('warning', 'some letters are neither escaped nor UTF-8, so names may lack them');
  return new TextEncoder().encode(text);
}

function unzipped(file: PlanFile): Uint8Array {
  if (decoded(file.bytes.subarray(0, 2)) !== 'PK') return file.bytes;
  const sizes: number[] = [];
  const entries = file.decoding('the archive is damaged', () =>
    unzipSync(file.bytes, {
      filter: ({ name, originalSize }) =>
        /(^|\/)[^./][^/]*\.ifc$/i.test(name) && sizes.push(originalSize) === 1 && originalSize <= LIMITS.planBytes,
    }),
  );
  if (sizes.length !== 1) file.refuse(`expected one .ifc file in the archive, not ${sizes.length}`);
  return Object.values(entries)[0] ?? file.refuse(`the model is too large: the most is ${LIMITS.planBytes / 1e6} MB`);
}

export class StepFile {
  readonly bytes: Uint8Array;
  /** By an entity's number: where it starts. */
  private readonly starts = new Map<number, number>();

  constructor(
    private readonly file: PlanFile,
    brief: Brief,
    isKnown: (type: string) => boolean,
  ) {
    const whole = unzipped(file);
    const head = decoded(whole.subarray(0, 10_000));
    if (/<(\w+:)?(ifcxml|iso_10303_28)/i.test(head)) file.refuse('ifcXML is not read: export the model as .ifc');
    if (!head.includes('ISO-10303-21')) file.refuse('expected an IFC file, which starts with "ISO-10303-21;"');
    this.bytes = whole.some((byte) => byte > 127) ? wellFormed(whole, file, brief) : whole;
    const [known, unknown] = [remembering(isKnown), new Set<number>()];
    this.scan((id, at) => {
      if (this.starts.has(id) && !DISPENSABLE.test(this.typeOf(id))) this.refuseAt(at, `there are two entities #${id}`);
      this.starts.set(id, at);
      if (!known(this.typeOf(id))) unknown.add(id);
    });
    const broken = new Set<string>();
    this.scan(undefined, (id, within) => {
      if (unknown.has(id) && !DISPENSABLE.test(this.typeOf(within) + this.typeOf(id)))
        this.refuse(id, 'is of no type that IFC has');
      if (this.starts.has(id)) return;
      if (!DISPENSABLE.test(this.typeOf(within))) this.refuse(within, `refers to #${id}, which the file lacks`);
      broken.add(this.nameOf(within));
    });
    brief.list('warning', 'these entities refer to others that the file lacks', broken);
    brief.list(
      'warning',
      'these entities are of no type that IFC has',
      [...unknown].map((id) => this.nameOf(id)),
    );
  }

  private typeOf(id: number): string {
    const at = this.starts.get(id) ?? 0;
    return /=\s*(\w+)/.exec(decoded(this.bytes.subarray(at, at + 90)))?.[1].toUpperCase() ?? '';
  }

  /** Such as `#12=IFCWALL`. */
  nameOf(id: number): string {
    return `#${id}=${this.typeOf(id)}`;
  }

  refuse(id: number, complaint: string): never {
    return this.refuseAt(this.starts.get(id) ?? 0, `${this.nameOf(id)} ${complaint}`);
  }

  private refuseAt(at: number, message: string): never {
    let line = 1;
    for (let i = 0; i < at; i++) if (this.bytes[i] === NEWLINE) line++;
    return this.file.refuse(message, line);
  }

  /** Tells of each entity, and of each reference within one. Refuses brackets and quotes that do not pair up. */
  private scan(onEntity?: (id: number, at: number) => void, onReference?: (id: number, within: number) => void): void {
    const { bytes } = this;
    let [entity, depth] = [-1, 0];
    const fault = (at: number, complaint: string): never =>
      entity < 0 ? this.refuseAt(at, `the header ${complaint}`) : this.refuse(entity, complaint);
    for (let i = 0; i < bytes.length; i++) {
      const byte = bytes[i];
      if (byte === QUOTE) {
        const close = bytes.indexOf(QUOTE, i + 1);
        i = close < 0 ? fault(i, 'has a text that is not closed') : close;
      } else if (byte === SLASH && bytes[i + 1] === STAR) {
        for (i += 3; i < bytes.length && !(bytes[i] === SLASH && bytes[i - 1] === STAR);) i++;
      } else if (byte === OPEN && ++depth > LIMITS.nesting) fault(i, `nests more than ${LIMITS.nesting} deep`);
      else if (byte === CLOSE) depth--;
      else if ((byte === END || byte === EQUALS) && depth !== 0) fault(i, 'has a bracket or a quote without its pair');
      else if (byte === HASH) {
        const at = i;
        let id = 0;
        while (bytes[i + 1] >= ZERO && bytes[i + 1] <= ZERO + 9) id = 10 * id + bytes[++i] - ZERO;
        if (depth > 0) onReference?.(id, entity);
        else if (i > at) {
          entity = id;
          onEntity?.(id, at);
        }
      }
    }
    if (depth !== 0 || !decoded(bytes.subarray(-10_000)).includes('ENDSEC;'))
      fault(bytes.length, 'is the last that there is: the file is cut short');
  }
}
