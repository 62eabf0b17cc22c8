// Writes small IFC models. Lengths are given in metres, whatever the model's unit.
const UNITS = {
  mm: [0.001, (add) => add('IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)')],
  foot: [
    0.3048,
    (add) => {
      const factor = add(`IFCMEASUREWITHUNIT(IFCRATIOMEASURE(0.3048),${add('IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)')})`);
      return add(
        `IFCCONVERSIONBASEDUNIT(${add('IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)')},.LENGTHUNIT.,'FOOT',${factor})`,
      );
    },
  ],
};

/** Each storey is `[name, elevation, elements]`, and each element `[type, name, boxes, its further attributes]`. */
export function model(storeys, { unit = 'mm', schema = 'IFC4', east = 0 } = {}) {
  const lines = [];
  const add = (entity) => `#${lines.push(`#${lines.length + 1}=${entity};`)}`;
  const rooted = (type, name, rest) =>
    add(`${type}('${String(lines.length).padStart(22, '0')}',$,'${name}',$,${rest})`);
  const length = (metres) => (metres / UNITS[unit][0]).toFixed(5);
  const point = (...metres) => add(`IFCCARTESIANPOINT((${metres.map(length)}))`);
  const axes = (...metres) => add(`IFCAXIS2PLACEMENT3D(${point(...metres)},$,$)`);
  const context = add(`IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,${axes(0, 0, 0)},$)`);
  rooted('IFCPROJECT', 'p', `$,$,$,(${context}),${add(`IFCUNITASSIGNMENT((${UNITS[unit][1](add)}))`)}`);

  /** A box with a `rise` slopes up towards the east. */
  function solid([x, y, width, depth, z, height, rise = 0]) {
    const corners = [[0, 0], [width, rise], [width, rise + height], [0, height]].map((corner) => point(...corner)); // prettier-ignore
    const side = add(`IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,${add(`IFCPOLYLINE((${corners},${corners[0]}))`)})`);
    const [south, across, up] = ['0.,-1.,0.', '1.,0.,0.', '0.,0.,1.'].map((way) => add(`IFCDIRECTION((${way}))`));
    const upright = add(`IFCAXIS2PLACEMENT3D(${point(x, y + depth, z)},${south},${across})`);
    return add(`IFCEXTRUDEDAREASOLID(${side},${upright},${up},${length(depth)})`);
  }

  for (const [name, elevation, elements] of storeys) {
    const placement = add(`IFCLOCALPLACEMENT($,${axes(east, 0, elevation)})`);
    const storey = rooted('IFCBUILDINGSTOREY', name, `$,${placement},$,$,.ELEMENT.,${length(elevation)}`);
    const held = elements.map(([type, called, boxes, rest = '$,$']) => {
      const body = add(`IFCSHAPEREPRESENTATION(${context},'Body','SweptSolid',(${boxes.map(solid)}))`);
      return rooted(type, called, `$,${placement},${add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${body}))`)},${rest}`);
    });
    rooted('IFCRELCONTAINEDINSPATIALSTRUCTURE', '', `(${held}),${storey}`);
  }
  const header = `FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('${schema}'));`;
  return ['ISO-10303-21;', `HEADER;${header}ENDSEC;`, 'DATA;', ...lines, 'ENDSEC;', 'END-ISO-10303-21;'].join('\n');
}

const wall = (...plan) => ['IFCWALL', '', plan.map((box) => [...box, 0, 2.8])];
const door = (...box) => ['IFCDOOR', '', [[...box, 0, 2.1]], '$,$,$,$,$,$'];
export const space = (name, ...box) => ['IFCSPACE', '1', [[...box, 0, 2.6]], `'${name}',.ELEMENT.,.INTERNAL.,$`];
export const slab = (...plan) => ['IFCSLAB', '', plan.map((box) => [...box, -0.2, 0.2])];
const steps = (step) => Array.from({ length: 8 }, (_, i) => step(i));

/** 12 by 8 m inside, with a door in its west wall. */
export const shell = [
  wall([-0.2, -0.2, 12.4, 0.2], [-0.2, 8, 12.4, 0.2], [12, 0, 0.2, 8], [-0.2, 0, 0.2, 1], [-0.2, 2.2, 0.2, 5.8]),
  door(-0.15, 1, 0.05, 1.2),
];

/** A terrace, a hall and a bedroom, and stairs with a half landing up to an office with a door into the air. */
export const HOUSE = [
  ['Erdgeschoss', 0, [
    ...shell, slab([-4, -0.2, 16.2, 8.4]), wall([8, 0, 0.1, 1], [8, 1.9, 0.1, 6.1]), door(8, 1, 0.05, 0.9),
    space('Flur', 0, 0, 8, 8), space('K\\X2\\00FC\\X0\\che', 8.1, 0, 3.9, 8),
    ['IFCFURNISHINGELEMENT', 'M_Bed-Standard:Queen:1234', [[10, 6, 2, 2, 0, 0.5]], '$'],
    ['IFCSTAIRFLIGHT', '', steps((i) => [3 + 0.3 * i, 5.8, 0.3, 1, 0, (i + 1) / 6]), '$,$,$,$,$,$'],
    ['IFCSLAB', '', [[5.4, 5.8, 1, 2.2, 1.3, 0.2]], '$,.LANDING.'],
    ['IFCSTAIRFLIGHT', '', steps((i) => [5.1 - 0.3 * i, 7, 0.3, 1, 1.45 + (i + 1) / 6, 0.05]), '$,$,$,$,$,$'],
  ]],
  ['Obergeschoss', 3, [...shell, slab([0, 0, 12, 5.8], [0, 5.8, 3, 2.2], [6.4, 5.8, 5.6, 2.2]), space('Office', 0, 0, 12, 8)]],
  ['Dach', 6, [slab([0, 0, 12, 8])]],
]; // prettier-ignore
