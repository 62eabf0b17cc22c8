// The EPSG registry's coordinate systems. It is built as a module of its own.
import { gunzipSync, strFromU8 } from 'fflate';
import { fromBase64 } from '../../../engine/core/numeric/base64.ts';
import { PACKED } from './epsg.generated.ts';

/** A line for each system: its code, and then its definition for proj4. */
export const SYSTEMS: string = strFromU8(gunzipSync(fromBase64(PACKED)));
