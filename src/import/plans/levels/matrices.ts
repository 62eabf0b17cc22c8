// The 4 by 4 matrices of a scene's nodes, column by column.

export type Matrix = ArrayLike<number>;

export const times = (m: Matrix, [x, y, z]: number[]): number[] =>
  [0, 1, 2].map((k) => m[k] * x + m[4 + k] * y + m[8 + k] * z + m[12 + k]);

/** Whether it turns triangles inside out. */
export const mirrors = (m: Matrix): boolean =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]) < 0;
