/** All that a save must keep, as the API tells it. Figures are to three places. */
export function observed(simulation) {
  const people = [...simulation.view.ids].map((id) => {
    const { position, floor, ...description } = simulation.describe(id);
    const { plan, order, alarm } = simulation.explain(id);
    // Someone in a lift steps out on the nearest floor.
    return {
      ...description,
      at: position.slice(0, 2),
      floor,
      plan,
      order,
      alarm,
      beliefs: simulation.sightOf(id).beliefs,
    };
  });
  const queues = simulation.queues().map(({ handle, waiting }) => [handle, waiting]);
  const { rules, crowds } = simulation.direction;
  const all = [people, queues, rules, crowds, simulation.uses(), simulation.summary(), simulation.layout()];
  return JSON.parse(JSON.stringify(all, (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value)));
}
